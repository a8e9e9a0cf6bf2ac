import ReceiptWire

/// The part of a stream that has been fetched but not yet consumed.
///
/// A failure of the stream looks like its end and is kept in `failure`, so that what came before it is still read.
final class Window {
    private var source: (any ByteStream)?
    private(set) var unread: Bytes
    private(set) var failure: DumpError?
    /// Whether the writer of a pipe may be waiting for an answer, so that no more must be asked for than is needed.
    private var isLive: Bool = false

    /// How long a pipe may take to fill a sample, before its lines so far have to do.
    private static let patience: Duration = .milliseconds(100)

    init(_ source: any ByteStream, isLive: Bool = false) {
        self.source = source
        self.isLive = isLive
        unread = []
    }

    init(over bytes: Bytes) { unread = bytes }

    /// Whether `unread` is all that is left.
    var holdsTheRest: Bool { source == nil }

    /// Fetches more, at least as much again, so that rescanning a long row stays linear. False at the end.
    func extend() -> Bool {
        let before = unread.count
        fetch(atLeast: min(before * 2, max(before, Limits.recordBytes)) + 1, stoppingAtPause: isLive)
        return unread.count > before
    }

    /// Fetches the start of a stream. A live pipe may pause after its first line, which then has to do.
    func fetchStart(atLeast wanted: Int) {
        guard isLive else { return fetch(atLeast: wanted) }
        while unread.count < wanted, !(unread.position(of: .newline) != nil && isPaused(for: .zero)), extend() {}
    }

    /// The whole lines that a live pipe has given when it pauses. Nil if it has ended, or has given a full sample.
    func linesAtPause(longerThan tried: Int) -> Bytes? {
        guard isLive else { return nil }
        var deadline: ContinuousClock.Instant?
        repeat {
            let lines = unread[..<(unread.lastIndex(of: .newline).map { $0 + 1 } ?? unread.startIndex)]
            let hasFullSample = unread.count > pieceSize && unread.prefix(pieceSize).position(of: .newline) != nil
            guard !hasFullSample, unread.count <= Limits.recordBytes else { return nil }
            guard lines.count > tried else { continue }
            deadline = deadline ?? .now + Self.patience
            if isPaused(for: deadline.map { $0 - .now } ?? .zero) { return lines }
        } while extend()
        return nil
    }

    /// Whether the next row of a live pipe has yet to be written.
    var wouldWaitForRow: Bool {
        isLive && unread.drop(while: \.isSpace).position(of: .newline) == nil && isPaused(for: .zero)
    }

    private func isPaused(for time: Duration) -> Bool { source?.isReady(within: time) == false }

    /// Rows already handed out keep the old buffer alive, so a new one is made rather than the old one changed.
    func fetch(atLeast wanted: Int, stoppingAtPause: Bool = false) {
        let before = unread.count
        guard before < wanted else { return }
        // A short rest goes in front of the next piece as that is read. A long one would then be copied twice.
        if unread.count < pieceSize, let joined = fetchPiece(after: unread) { unread = joined }
        var pieces = [unread]
        var count = unread.count
        while count < wanted, !(stoppingAtPause && count > before && isPaused(for: .zero)),
            let piece = fetchPiece(after: [])
        {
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
