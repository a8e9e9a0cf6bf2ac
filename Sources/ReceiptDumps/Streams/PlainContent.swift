import ReceiptWire

/// A file's content from under its compression and text encoding, both recognized by their first bytes.
struct PlainContent {
    private(set) var window: Window
    /// What was undone, outermost first.
    private(set) var encodings: [String] = []

    /// An HTTP download of a compressed file is compressed twice. Beyond this it is a trap.
    private static let mostArchives: Int = 3

    init(_ stream: any ByteStream, path: String) throws(DumpError) {
        window = Window(stream)
        while unwrapArchive() {
            guard encodings.count <= Self.mostArchives else { throw DumpError("it is compressed over and over") }
        }
        if let advice = Self.advice(for: window.unread, at: path) { throw DumpError(advice) }
        guard !Self.isASN1(window.unread) else { return }
        decodeText()
        window.fetch(atLeast: pieceSize)
        if Self.endsLinesWithCarriageReturns(window.unread) { wrap(CarriageReturnStream(window), as: "CR line ends") }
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

    private mutating func decodeText() {
        let start = Array(window.unread.prefix(4))
        let zeros = start.map { $0 == 0 }
        if start.starts(with: [0xFF, 0xFE]) || zeros == [false, true, false, true] {
            wrap(UTF16Stream(window, isBigEndian: false), as: "UTF-16")
        } else if start.starts(with: [0xFE, 0xFF]) || zeros == [true, false, true, false] {
            wrap(UTF16Stream(window, isBigEndian: true), as: "UTF-16")
        }
        window.fetch(atLeast: 3)
        if window.unread.starts(with: [0xEF, 0xBB, 0xBF]) { window.consume(3) }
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
