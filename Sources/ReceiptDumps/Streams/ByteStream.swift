import Foundation
import ReceiptWire

/// Bytes that arrive in pieces.
protocol ByteStream: AnyObject {
    /// The next piece, of no fixed size, or nil at the end.
    func nextPiece() throws(DumpError) -> Bytes?
}

/// How much a stream hands over at a time: enough to make system calls cheap, and little enough to stay in cache.
let pieceSize: Int = 128 << 10

final class FileStream: ByteStream {
    private let descriptor: Int32
    private(set) var bytesRead: Int = 0

    init(path: String) throws(DumpError) {
        descriptor = path == DumpFile.standardInput ? dup(STDIN_FILENO) : open(path, O_RDONLY)
        guard descriptor >= 0 else { throw DumpError(systemCode: errno) }
    }

    deinit { if descriptor >= 0 { close(descriptor) } }

    func nextPiece() throws(DumpError) -> Bytes? {
        var failure: Int32 = 0
        let piece = [UInt8](unsafeUninitializedCapacity: pieceSize) { buffer, count in
            var result: Int
            repeat { result = read(descriptor, buffer.baseAddress, pieceSize) } while result < 0 && errno == EINTR
            if result < 0 { failure = errno } else { count = result }
        }
        guard failure == 0 else { throw DumpError(systemCode: failure) }
        bytesRead += piece.count
        return piece.isEmpty ? nil : piece[...]
    }
}
