import CArchive
import ReceiptWire

/// The content of one entry after another, as libarchive unpacks it. Nothing is written to disk.
final class ArchiveStream: ByteStream {
    enum Format: String {
        case zip, tar, xz, bzip2

        fileprivate var filter: Int32 {
            switch self {
            case .zip, .tar: ARCHIVE_FILTER_NONE
            case .xz: ARCHIVE_FILTER_XZ
            case .bzip2: ARCHIVE_FILTER_BZIP2
            }
        }
    }

    /// Feeds libarchive, which keeps a pointer to the last piece.
    private final class Feed {
        let source: Window
        let buffer: UnsafeMutableRawBufferPointer = .allocate(byteCount: pieceSize, alignment: 1)
        var trailingZeros: Int = 0

        init(_ source: Window) { self.source = source }

        deinit { buffer.deallocate() }

        func fill() -> Int {
            source.fetch(atLeast: 1)
            let piece = source.unread.prefix(buffer.count)
            source.consume(piece.count)
            buffer.copyBytes(from: piece)
            let zeros = piece.reversed().prefix { $0 == 0 }.count
            trailingZeros = zeros == piece.count ? trailingZeros + zeros : zeros
            return piece.count
        }
    }

    /// The two blocks of zeros with which a tar archive ends.
    private static let endOfTar: Int = 1024

    let format: Format
    private let feed: Feed
    private let archive: OpaquePointer

    init(_ format: Format, over source: Window) throws(DumpError) {
        guard let archive = rw_archive_new(format.filter) else {
            throw DumpError("reading \(format.rawValue) needs libarchive; install libarchive13, or unpack the file")
        }
        self.format = format
        self.archive = archive
        feed = Feed(source)
        let status = rw_archive_open(archive, Unmanaged.passUnretained(feed).toOpaque()) { _, context, start in
            guard let feed = context.map({ Unmanaged<Feed>.fromOpaque($0).takeUnretainedValue() }) else { return -1 }
            start?.pointee = UnsafeRawPointer(feed.buffer.baseAddress)
            return feed.fill()
        }
        // A compressed stream that fails at once is taken for an empty one, but leaves its error.
        guard status == ARCHIVE_OK, format.filter == ARCHIVE_FILTER_NONE || rw_archive_error(archive) == nil else {
            throw failure
        }
    }

    deinit { rw_archive_free(archive) }

    /// Moves to the next entry. Nil at the end. A folder or a link has no content.
    func nextEntry() throws(DumpError) -> (name: String, hasContent: Bool)? {
        var name: UnsafePointer<CChar>?
        var isFile: Int32 = 0
        switch rw_archive_next(archive, &name, &isFile) {
        case ARCHIVE_OK, ARCHIVE_WARN:
            return (name.map { String(cString: $0) } ?? "(unnamed)", isFile != 0)
        case ARCHIVE_EOF:
            // The checksum of a compression around it comes last.
            while feed.fill() > 0 {}
            if let failure = feed.source.failure { throw failure }
            guard format != .tar || feed.trailingZeros >= Self.endOfTar else {
                throw DumpError("the tar data is cut off")
            }
            return nil
        default:
            throw failure
        }
    }

    func nextPiece() throws(DumpError) -> Bytes? {
        var result = 0
        let piece = [UInt8](unsafeUninitializedCapacity: pieceSize) { buffer, count in
            result = rw_archive_read(archive, buffer.baseAddress, pieceSize)
            count = max(0, result)
        }
        guard result >= 0 else { throw failure }
        // What a compression holds has no end but that of its input.
        if piece.isEmpty, format.filter != ARCHIVE_FILTER_NONE, let failure = feed.source.failure { throw failure }
        return piece.isEmpty ? nil : piece[...]
    }

    private var failure: DumpError {
        let cause = rw_archive_error(archive).map { String(cString: $0).lowercased() } ?? ""
        if cause.contains("passphrase") || cause.contains("encrypt") {
            return DumpError("it is encrypted; unpack it first")
        }
        if cause.contains("unsupported") { return DumpError("its compression is not read here; unpack it first") }
        return feed.source.failure ?? DumpError("the \(format.rawValue) data is cut off or damaged")
    }
}
