import Foundation
import ReceiptWire

/// Bytes that arrive in pieces.
protocol ByteStream: AnyObject {
    /// The next piece, of no fixed size, or nil at the end.
    func nextPiece() throws(DumpError) -> Bytes?
    /// `start` and the next piece in one buffer, or nil at the end.
    func nextPiece(after start: Bytes) throws(DumpError) -> Bytes?
}

extension ByteStream {
    func nextPiece(after start: Bytes) throws(DumpError) -> Bytes? {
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

final class FileStream: ByteStream {
    private let descriptor: Int32
    private(set) var bytesRead: Int = 0
    /// The largest size that a regular file has had since it was opened.
    private var largestSize: off_t = 0

    init(path: String) throws(DumpError) {
        descriptor = path == DumpFile.standardInput ? dup(STDIN_FILENO) : open(path, O_RDONLY)
        guard descriptor >= 0 else { throw DumpError(systemCode: errno) }
        try requireNoShrinking()
    }

    deinit { if descriptor >= 0 { close(descriptor) } }

    func nextPiece() throws(DumpError) -> Bytes? { try nextPiece(after: []) }

    /// Reads straight to where the piece belongs, which saves copying every byte of a dump.
    func nextPiece(after start: Bytes) throws(DumpError) -> Bytes? {
        var failure: Int32 = 0
        let joined = [UInt8](unsafeUninitializedCapacity: start.count + pieceSize) { buffer, count in
            count = buffer.initialize(fromContentsOf: start)
            let free = buffer.extracting(count...)
            var result: Int
            repeat { result = read(descriptor, free.baseAddress, pieceSize) } while result < 0 && errno == EINTR
            if result < 0 { failure = errno } else { count += result }
        }
        guard failure == 0 else { throw DumpError(systemCode: failure) }
        try requireNoShrinking()
        bytesRead += joined.count - start.count
        return joined.count == start.count ? nil : joined[...]
    }

    /// An export that starts its file afresh would otherwise look like a short day.
    private func requireNoShrinking() throws(DumpError) {
        var status = stat()
        guard fstat(descriptor, &status) == 0, status.st_mode & S_IFMT == S_IFREG else { return }
        guard status.st_size >= largestSize else {
            throw DumpError("the file shrank while it was read; scan it again when the export has finished")
        }
        largestSize = status.st_size
    }
}
