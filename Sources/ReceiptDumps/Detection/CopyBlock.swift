import Foundation
import ReceiptWire

/// A table as `pg_dump` writes it: a `COPY` statement, rows of text, and a row that closes them.
enum CopyBlock {
    static let dialect: CSVDialect = CSVDialect(separator: .tab, quoting: .copy)
    /// Without it, the block is cut off.
    static let closingRow: Bytes = "\\.".utf8Bytes

    private static let endOfStatement: String = ") FROM stdin;"

    static func opens(in text: Bytes) -> Bool { text.contains(endOfStatement) }

    /// The names in `COPY public.receipts (id, receipt) FROM stdin;`.
    static func columns(ofStatement line: Bytes) -> [String]? {
        guard line.hasPrefix("COPY "), line.text.hasSuffix(endOfStatement) else { return nil }
        let list = line.text.drop { $0 != "(" }.dropFirst().prefix { $0 != ")" }
        return list.split(separator: ",").map { $0.trimmingCharacters(in: CharacterSet(charactersIn: " \"")) }
    }
}
