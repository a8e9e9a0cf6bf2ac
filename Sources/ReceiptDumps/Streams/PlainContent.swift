import ReceiptWire

/// A file's content from under its compression and text encoding, both recognized by their first bytes.
package struct PlainContent {
    private(set) var window: Window
    /// What was undone, outermost first.
    package private(set) var encodings: [String] = []
    /// The source's own bytes, before anything was undone.
    let input: CountingStream

    /// An HTTP download of a compressed file is compressed twice. Beyond this it is a trap.
    private static let mostArchives: Int = 3

    package init(of source: any RecordSource) throws(DumpError) {
        input = CountingStream(try source.open())
        window = Window(input)
        while unwrapArchive() {
            guard encodings.count <= Self.mostArchives else { throw DumpError("it is compressed over and over") }
        }
        if let advice = Self.advice(for: window.unread, at: source.name) { throw DumpError(advice) }
        guard !Self.isASN1(window.unread) else { return }
        try decodeText()
        window.fetch(atLeast: pieceSize)
        if Self.endsLinesWithCarriageReturns(window.unread) { wrap(CarriageReturnStream(window), as: "CR line ends") }
    }

    /// The first bytes, which looking at does not use up.
    package var start: Bytes { window.unread }

    /// All of the content, for a file that is not read as a stream.
    package func whole(limit: Int) throws(DumpError) -> Bytes {
        window.fetch(atLeast: limit + 1)
        if let failure = window.failure { throw failure }
        guard window.unread.count <= limit else { throw DumpError("it is larger than \((limit >> 20).grouped) MiB") }
        return window.unread
    }

    static func isASN1(_ start: Bytes) -> Bool {
        start.first == BERTag.sequence.rawValue && (0x80...0x84).contains(start.dropFirst().first ?? 0)
    }

    private mutating func wrap(_ stream: any ByteStream, as encoding: String) {
        window = Window(stream)
        encodings.append(encoding)
    }

    private mutating func unwrapArchive() -> Bool {
        window.fetch(atLeast: 512)
        let start = window.unread
        let isSkippableFrame =
            start.first.map { $0 & 0xF0 } == 0x50 && start.dropFirst().starts(with: [0x2A, 0x4D, 0x18])
        if start.starts(with: [0x1F, 0x8B]) {
            wrap(DecompressedStream<Gzip>(window), as: Gzip.name)
        } else if start.starts(with: [0x28, 0xB5, 0x2F, 0xFD]) || isSkippableFrame {
            wrap(DecompressedStream<Zstandard>(window), as: Zstandard.name)
        } else {
            return false
        }
        return true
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
    private static func advice(for start: Bytes, at path: String) -> String? {
        let file = path == DumpFile.standardInput ? "FILE" : path
        if start.hasPrefix("PAR1") {
            return "this is Parquet; pipe it in: duckdb -c \"COPY (FROM read_parquet('\(file)')) TO '/dev/stdout' "
                + "(FORMAT json)\" | receiptwatch scan -"
        }
        if start.hasPrefix("SQLite format 3") {
            return
                "this is a SQLite database; pipe a table in: sqlite3 -json '\(file)' 'SELECT * FROM TABLE' | receiptwatch scan -"
        }
        if start.starts(with: [0x50, 0x4B, 3, 4]) {
            return "this is a zip archive or a workbook; unpack it, or save it as CSV"
        }
        if start.dropFirst(257).hasPrefix("ustar") { return "this is a tar archive; unpack it and scan the folder" }
        if start.hasPrefix("BZh") { return "this is bzip2; pipe it in: bzcat '\(file)' | receiptwatch scan -" }
        if start.starts(with: [0xFD, 0x37, 0x7A, 0x58]) {
            return "this is xz; pipe it in: xzcat '\(file)' | receiptwatch scan -"
        }
        if start.hasPrefix("-[ RECORD ") { return "this is psql's expanded display; export it with psql --csv" }
        if start.hasPrefix("PGCOPY") || start.hasPrefix("PGDMP") {
            return "this is a binary PostgreSQL dump; export it as text or CSV"
        }
        return nil
    }
}
