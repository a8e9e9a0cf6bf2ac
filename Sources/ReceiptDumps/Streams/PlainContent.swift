import ReceiptWire

/// A file's content from under its compression and text encoding, both recognized by their first bytes.
package struct PlainContent {
    /// What holds files or tables, and so is no dump in itself.
    enum ContainerFormat: Equatable {
        case archive(ArchiveStream.Format)
        case sqlite, parquet
    }

    private(set) var window: Window
    /// What was undone, outermost first.
    package private(set) var encodings: [String] = []
    private(set) var container: ContainerFormat?
    /// The source's own bytes, before anything was undone.
    let input: CountingStream
    let expansion: ExpansionLimit
    /// The regular file that holds the content just as it is.
    private(set) var file: String?

    /// An HTTP download of a compressed file is compressed twice. Beyond this it is a trap.
    private static let mostCompressions: Int = 3

    /// `isLive` says that the writer of a pipe may be waiting for the answer to each line.
    package init(of source: any RecordSource, isLive: Bool = false) throws(DumpError) {
        input = CountingStream(try source.open())
        expansion = ExpansionLimit(of: input)
        file = source.regularFile
        window = Window(input, isLive: isLive && file == nil)
        try undoEncodings()
    }

    /// The content of a member of this container.
    func member(_ stream: any ByteStream) throws(DumpError) -> PlainContent {
        var member = self
        member.window = Window(stream)
        member.encodings = []
        member.file = nil
        try member.undoEncodings()
        return member
    }

    private mutating func undoEncodings() throws(DumpError) {
        while try undoCompression() {
            guard encodings.count <= Self.mostCompressions else {
                throw DumpError("it is compressed more than \(Self.mostCompressions) times over; unpack it first")
            }
        }
        if let advice = Self.advice(for: window.unread) { throw DumpError(advice) }
        container = Self.container(startingWith: window.unread)
        guard container == nil, !window.unread.startsLikeASN1 else { return }
        try decodeText()
        window.fetchStart(atLeast: pieceSize)
        if Self.endsLinesWithCarriageReturns(window.unread) { wrap(CarriageReturnStream(window), as: "CR line ends") }
    }

    /// The first bytes, which looking at does not use up.
    package var start: Bytes { window.unread }

    /// All of the content, for a file that is not read as a stream.
    package func whole(limit: Int) throws(DumpError) -> Bytes {
        guard container == nil else {
            throw DumpError("this is an archive, a workbook or a database; save it as CSV or JSON")
        }
        window.fetch(atLeast: limit + 1)
        if let failure = window.failure { throw failure }
        guard window.unread.count <= limit else { throw DumpError("it is larger than \((limit >> 20).grouped) MiB") }
        return window.unread
    }

    private mutating func wrap(_ stream: any ByteStream, as encoding: String) {
        window = Window(stream)
        encodings.append(encoding)
        file = nil
    }

    private mutating func undoCompression() throws(DumpError) -> Bool {
        window.fetchStart(atLeast: 512)
        let start = window.unread
        let isSkippableFrame =
            start.first.map { $0 & 0xF0 } == 0x50 && start.dropFirst().starts(with: [0x2A, 0x4D, 0x18])
        if start.starts(with: [0x1F, 0x8B]) {
            wrap(expansion.counting(DecompressedStream<Gzip>(window)), as: Gzip.name)
        } else if start.starts(with: [0x28, 0xB5, 0x2F, 0xFD]) || isSkippableFrame {
            wrap(expansion.counting(DecompressedStream<Zstandard>(window)), as: Zstandard.name)
        } else if start.starts(with: [0xFD, 0x37, 0x7A, 0x58, 0x5A, 0]) {
            try unpack(.xz)
        } else if start.hasPrefix("BZh"), start.dropFirst(4).hasPrefix("1AY&SY") || start.dropFirst(4).first == 0x17 {
            try unpack(.bzip2)
        } else {
            return false
        }
        return true
    }

    private mutating func unpack(_ format: ArchiveStream.Format) throws(DumpError) {
        let stream = try ArchiveStream(format, over: window)
        wrap(try stream.nextEntry() == nil ? Window(over: []) : expansion.counting(stream), as: format.rawValue)
    }

    private static func container(startingWith start: Bytes) -> ContainerFormat? {
        if start.hasPrefix("PAR1") { return .parquet }
        if start.hasPrefix("SQLite format 3\0") { return .sqlite }
        if start.starts(with: [0x50, 0x4B, 3, 4]) || start.starts(with: [0x50, 0x4B, 5, 6]) { return .archive(.zip) }
        let magic = start.dropFirst(257)
        return magic.hasPrefix("ustar\0") || magic.hasPrefix("ustar  \0") ? .archive(.tar) : nil
    }

    private mutating func decodeText() throws(DumpError) {
        let decoder: TextDecoder
        do { decoder = try TextDecoder(start: window.unread) } catch { throw DumpError(error.description) }
        window.consume(decoder.markLength)
        guard decoder.changesBytes else { return }
        // The byte order is of no interest to the reader of a report.
        let name = decoder.encoding.hasPrefix("UTF-16") ? "UTF-16" : decoder.encoding
        wrap(DecodedStream(window, decoder: decoder), as: name)
    }

    /// Quoted cells may still hold line feeds, so the first line break decides.
    private static func endsLinesWithCarriageReturns(_ start: Bytes) -> Bool {
        let firstLine = start[..<(start.position(of: .newline) ?? start.endIndex)]
        guard let first = firstLine.position(of: .carriageReturn) else { return false }
        return firstLine[first...].contains { $0 != .carriageReturn }
    }

    /// What to do with a kind of file that is not read here.
    private static func advice(for start: Bytes) -> String? {
        if start.hasPrefix("Obj\u{1}") { return "this is Avro; export it as Parquet or JSON Lines" }
        if start.starts(with: [0x37, 0x7A, 0xBC, 0xAF]) || start.hasPrefix("Rar!\u{1A}") {
            return "this is a 7z or RAR archive; unpack it and scan the folder"
        }
        if start.hasPrefix("-[ RECORD ") { return "this is psql's expanded display; export it with psql --csv" }
        if start.hasPrefix("PGCOPY") || start.hasPrefix("PGDMP") {
            return "this is a binary PostgreSQL dump; export it as text or CSV"
        }
        return nil
    }
}
