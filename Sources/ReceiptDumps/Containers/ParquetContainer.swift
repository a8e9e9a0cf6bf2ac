import Foundation
import ReceiptWire

/// The rows of a Parquet file, as the `duckdb` command writes them.
final class ParquetContainer: Container {
    /// The file is the command's standard input, and `COLUMNS(*)` stands for each column. So nothing that a user or the
    /// file chose is in the query. A blob becomes text if it is UTF-8, and otherwise base64.
    private static let query: String = #"""
        SET autoinstall_known_extensions = false;
        COPY (
            SELECT CASE typeof(COLUMNS(*))
                WHEN 'BLOB' THEN to_json(coalesce(
                    try(decode(try_cast(COLUMNS(*) AS BLOB))), to_base64(try_cast(COLUMNS(*) AS BLOB))))
                ELSE to_json(COLUMNS(*))
            END AS '\0'
            FROM read_parquet('/dev/stdin')
        ) TO '/dev/stdout' (FORMAT json)
        """#

    let summary: String = "Parquet"
    private var rows: Window?

    init(path: String) throws(DumpError) {
        guard let file = FileHandle(forReadingAtPath: path) else { throw DumpError(systemCode: errno) }
        let words = ["duckdb", "-init", "/dev/null", "-batch", "-bail", "-c", Self.query]
        rows = Window(try CommandStream(words, input: file, explain: Self.explain))
    }

    func nextMember() -> Member? { rows.take().map { Member(name: nil, content: .table($0)) } }

    /// duckdb's own message may quote a row, so only its sort is shown.
    private static func explain(_ failure: CommandStream.Failure) -> DumpError {
        let remedy = "install it with: pip install --upgrade duckdb-cli"
        guard case .failed(let status, let errors) = failure else {
            return DumpError("reading Parquet needs the duckdb command; \(remedy)")
        }
        let sort = errors.split(separator: "\n").lazy.map { $0.prefix { $0 != ":" } }.first { $0.hasSuffix(" Error") }
        guard sort != "Parser Error", sort != "Catalog Error" else {
            return DumpError("reading Parquet needs duckdb 1.3 or later; \(remedy)")
        }
        return DumpError("the Parquet data is cut off or damaged (duckdb: \(sort ?? "status \(status)"))")
    }
}
