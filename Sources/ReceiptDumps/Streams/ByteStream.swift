import ReceiptWire

/// Bytes that arrive in pieces.
package protocol ByteStream: AnyObject {
    /// The next piece, of no fixed size, or nil at the end.
    func nextPiece() throws(DumpError) -> Bytes?
    /// `start` and the next piece in one buffer, or nil at the end.
    func nextPiece(after start: Bytes) throws(DumpError) -> Bytes?
    /// Whether the next piece, or the end, comes within so much time. Only a pipe ever says no.
    func isReady(within time: Duration) -> Bool
}

extension ByteStream {
    package func isReady(within time: Duration) -> Bool { true }

    package func nextPiece(after start: Bytes) throws(DumpError) -> Bytes? {
        try nextPiece().map { start.isEmpty ? $0 : [start, $0].concatenated }
    }
}

extension [Bytes] {
    var concatenated: Bytes {
        guard count != 1 else { return self[0] }
        var whole: [UInt8] = []
        whole.reserveCapacity(reduce(0) { $0 + $1.count })
        for piece in self { whole += piece }
        return whole[...]
    }
}

/// How much a stream hands over at a time: enough to make system calls cheap, and little enough to stay in cache.
let pieceSize: Int = 128 << 10

/// Counts the bytes that pass through it.
final class CountingStream: ByteStream {
    private let source: any ByteStream
    private(set) var bytesRead: Int = 0

    init(_ source: any ByteStream) { self.source = source }

    func nextPiece() throws(DumpError) -> Bytes? { try nextPiece(after: []) }

    func nextPiece(after start: Bytes) throws(DumpError) -> Bytes? {
        guard let joined = try source.nextPiece(after: start) else { return nil }
        bytesRead += joined.count - start.count
        return joined
    }

    func isReady(within time: Duration) -> Bool { source.isReady(within: time) }
}
