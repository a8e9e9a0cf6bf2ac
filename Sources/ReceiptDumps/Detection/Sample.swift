import ReceiptWire

/// The start of a dump, on which layouts are tried.
struct Sample {
    let bytes: Bytes
    /// Whether this is the whole dump. If not, its last row is probably incomplete.
    let isWholeDump: Bool

    func rows(_ framing: Framing) -> [Row] {
        var framer = framing.cutter(over: Window(over: bytes))
        var rows: [Row] = []
        while let row = framer.next() { rows.append(row) }
        return isWholeDump ? rows : rows.dropLast()
    }
}

extension Sample {
    init(of window: Window, size: Int) {
        window.fetch(atLeast: size + 1)
        self.init(bytes: window.unread.prefix(size), isWholeDump: window.unread.count <= size)
    }
}

/// A layout that was tried on a sample, and how many receipts it found there.
struct Candidate {
    let score: Int
    /// Settles the details, which may turn out to need the user's word.
    let layout: () throws(DumpError) -> Layout
}
