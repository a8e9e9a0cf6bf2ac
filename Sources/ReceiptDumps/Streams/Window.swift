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
        guard unread.count < wanted else { return }
        // A short rest goes in front of the next piece as that is read. A long one would then be copied twice.
        if unread.count < pieceSize, let joined = fetchPiece(after: unread) { unread = joined }
        var pieces = [unread]
        var count = unread.count
        while count < wanted, let piece = fetchPiece(after: []) {
            pieces.append(piece)
            count += piece.count
        }
        unread = pieces.concatenated
    }

    func consume(_ count: Int) { unread = unread.dropFirst(count) }

    private func fetchPiece(after start: Bytes) -> Bytes? {
        do {
            if let piece = try source?.nextPiece(after: start) { return piece }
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
