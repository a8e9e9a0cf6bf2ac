import ReceiptWire

/// The part of a stream that has been fetched but not yet consumed.
///
/// A failure of the stream looks like its end and is kept in `failure`, so that what came before it is still read.
final class Window {
    private var source: (any ByteStream)?
    private(set) var unread: Bytes
    private(set) var failure: DumpError?

    init(_ source: any ByteStream) {
        self.source = source
        unread = []
    }

    init(over bytes: Bytes) { unread = bytes }

    /// Whether `unread` is all that is left.
    var holdsTheRest: Bool { source == nil }

    /// Fetches more, at least as much again, so that rescanning a long row stays linear. False at the end.
    func extend() -> Bool {
        let before = unread.count
        fetch(atLeast: min(before * 2, max(before, Limits.recordBytes)) + 1)
        return unread.count > before
    }

    /// Rows already handed out keep the old buffer alive, so a new one is made rather than the old one changed.
    func fetch(atLeast wanted: Int) {
        var pieces = unread.isEmpty ? [] : [unread]
        var count = unread.count
        while count < wanted, let piece = fetchPiece() {
            pieces.append(piece)
            count += piece.count
        }
        guard count > unread.count else { return }
        unread = pieces.count == 1 ? pieces[0] : pieces.reduce(into: Self.buffer(for: count), +=)[...]
    }

    func consume(_ count: Int) { unread = unread.dropFirst(count) }

    private static func buffer(for count: Int) -> [UInt8] {
        var buffer: [UInt8] = []
        buffer.reserveCapacity(count)
        return buffer
    }

    private func fetchPiece() -> Bytes? {
        do {
            if let piece = try source?.nextPiece() { return piece }
        } catch {
            failure = error
        }
        source = nil
        return nil
    }
}

/// A stream's first bytes can be looked at through a window, which then goes on as that stream.
extension Window: ByteStream {
    func nextPiece() throws(DumpError) -> Bytes? {
        fetch(atLeast: 1)
        if unread.isEmpty, let failure { throw failure }
        defer { unread = [] }
        return unread.isEmpty ? nil : unread
    }
}
