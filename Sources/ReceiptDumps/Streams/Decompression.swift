import CZlib
import CZstd
import ReceiptWire

/// One step of a decompression library.
///
/// libarchive reads gzip and zstd too, but it does not check gzip's CRC, and is loaded only when it is needed.
protocol Decompressor: AnyObject {
    static var name: String { get }
    init()
    /// Nil if the data is damaged.
    func step(from input: UnsafeRawBufferPointer, to output: UnsafeMutableRawBufferPointer) -> DecompressionStep?
}

struct DecompressionStep {
    let consumed: Int
    let produced: Int
    /// Whether a member or frame has just ended, so that the archive may end too.
    let isAtBoundary: Bool
}

/// The content of an archive of one or more members.
final class DecompressedStream<Library: Decompressor>: ByteStream {
    private let archive: Window
    private let library: Library = Library()
    private var isAtBoundary: Bool = false

    init(_ archive: Window) { self.archive = archive }

    func nextPiece() throws(DumpError) -> Bytes? {
        while true {
            archive.fetch(atLeast: 1)
            if isAtBoundary {
                // Tape archivers and some uploaders pad with zeros.
                archive.consume(archive.unread.prefix { $0 == 0 }.count)
                if archive.unread.isEmpty, !archive.holdsTheRest { continue }
                if archive.unread.isEmpty { return try archive.nextPiece() }
            }
            var step: DecompressionStep?
            let piece = [UInt8](unsafeUninitializedCapacity: pieceSize) { buffer, count in
                step = archive.unread.withUnsafeBytes {
                    library.step(from: $0, to: UnsafeMutableRawBufferPointer(buffer))
                }
                count = step?.produced ?? 0
            }
            guard let step else { throw DumpError("the \(Library.name) data is damaged") }
            archive.consume(step.consumed)
            isAtBoundary = step.isAtBoundary
            if !piece.isEmpty { return piece[...] }
            if step.consumed == 0, !isAtBoundary {
                throw archive.failure ?? DumpError("the \(Library.name) data is cut off")
            }
        }
    }
}

final class Gzip: Decompressor {
    static let name: String = "gzip"

    /// zlib keeps a pointer back to this, so it needs a fixed address.
    private let stream: UnsafeMutablePointer<z_stream> = .allocate(capacity: 1)

    init() {
        stream.initialize(to: z_stream())
        rw_gzip_init(stream)
    }

    deinit {
        inflateEnd(stream)
        stream.deallocate()
    }

    func step(from input: UnsafeRawBufferPointer, to output: UnsafeMutableRawBufferPointer) -> DecompressionStep? {
        stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress?.assumingMemoryBound(to: UInt8.self))
        stream.pointee.avail_in = UInt32(input.count)
        stream.pointee.next_out = output.baseAddress?.assumingMemoryBound(to: UInt8.self)
        stream.pointee.avail_out = UInt32(output.count)
        let status = inflate(stream, Z_NO_FLUSH)
        guard [Z_OK, Z_STREAM_END, Z_BUF_ERROR].contains(status) else { return nil }
        defer { if status == Z_STREAM_END { inflateReset(stream) } }
        return DecompressionStep(
            consumed: input.count - Int(stream.pointee.avail_in),
            produced: output.count - Int(stream.pointee.avail_out),
            isAtBoundary: status == Z_STREAM_END)
    }
}

final class Zstandard: Decompressor {
    static let name: String = "zstd"

    private let context: OpaquePointer? = ZSTD_createDCtx()

    deinit { ZSTD_freeDCtx(context) }

    func step(from input: UnsafeRawBufferPointer, to output: UnsafeMutableRawBufferPointer) -> DecompressionStep? {
        var source = ZSTD_inBuffer(src: input.baseAddress, size: input.count, pos: 0)
        var target = ZSTD_outBuffer(dst: output.baseAddress, size: output.count, pos: 0)
        let status = ZSTD_decompressStream(context, &target, &source)
        guard ZSTD_isError(status) == 0 else { return nil }
        return DecompressionStep(consumed: source.pos, produced: target.pos, isAtBoundary: status == 0)
    }
}
