import Foundation
import ReceiptWire

final class FileStream: ByteStream {
    private let descriptor: Int32
    /// The largest size that a regular file has had since it was opened.
    private var largestSize: off_t = 0

    convenience init(path: String) throws(DumpError) {
        try self.init(owning: path == .standardInput ? dup(STDIN_FILENO) : open(path, O_RDONLY))
    }

    init(owning descriptor: Int32) throws(DumpError) {
        self.descriptor = descriptor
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
        return joined.count == start.count ? nil : joined[...]
    }

    func isReady(within time: Duration) -> Bool {
        var request = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
        return poll(&request, 1, Int32(max(0, time / .milliseconds(1)))) != 0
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
