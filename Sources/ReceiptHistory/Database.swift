import CSQLite
import ReceiptWire

package struct HistoryError: Error, CustomStringConvertible {
    package let path: String
    package let cause: String

    package var description: String { "\(path): \(cause)" }
}

/// A connection to one SQLite file.
final class Database {
    /// The current row of a query.
    struct Row {
        fileprivate let statement: OpaquePointer?

        func hasValue(_ column: Int32) -> Bool { sqlite3_column_type(statement, column) != SQLITE_NULL }
        func integer(_ column: Int32) -> Int { Int(sqlite3_column_int64(statement, column)) }

        func bytes(_ column: Int32) -> Bytes {
            let start = sqlite3_column_blob(statement, column)
            return Bytes(UnsafeRawBufferPointer(start: start, count: Int(sqlite3_column_bytes(statement, column))))
        }
    }

    /// How long to wait for another process's transaction.
    private static let patienceInMilliseconds: Int32 = 120_000

    let path: String
    private var connection: OpaquePointer?

    /// It is opened for writing even to be read, since a reader may have to roll back what a killed writer left.
    init(path: String, creating: Bool) throws(HistoryError) {
        self.path = path
        // A bare name could be one of SQLite's special ones, such as `:memory:`.
        let name = path.hasPrefix("/") ? path : "./" + path
        try check(sqlite3_open_v2(name, &connection, SQLITE_OPEN_READWRITE | (creating ? SQLITE_OPEN_CREATE : 0), nil))
        sqlite3_busy_timeout(connection, Self.patienceInMilliseconds)
    }

    deinit { sqlite3_close(connection) }

    func failure(_ cause: String) -> HistoryError { HistoryError(path: path, cause: cause) }

    func execute(_ script: String) throws(HistoryError) { try check(sqlite3_exec(connection, script, nil, nil, nil)) }

    /// Parameters are bound as text, which a column's type converts. The `blobs` come after them.
    func run(
        _ sql: String, _ parameters: String..., blobs: [[UInt8]] = [],
        forEachRow body: (Row) throws(HistoryError) -> Void = { _ in }
    )
        throws(HistoryError)
    {
        var statement: OpaquePointer?
        try check(sqlite3_prepare_v2(connection, sql, -1, &statement, nil))
        defer { sqlite3_finalize(statement) }
        for (place, text) in parameters.enumerated() {
            try check(rw_bind_text(statement, Int32(place + 1), text, UInt64(text.utf8.count)))
        }
        for (place, blob) in blobs.enumerated() {
            try check(rw_bind_blob(statement, Int32(parameters.count + place + 1), blob, UInt64(blob.count)))
        }
        while true {
            let status = sqlite3_step(statement)
            guard status == SQLITE_ROW else { return try check(status) }
            try body(Row(statement: statement))
        }
    }

    /// All of `work` or none of it. The lock is taken first, so that two writers queue rather than deadlock.
    func transaction<Result>(_ work: () throws(HistoryError) -> Result) throws(HistoryError) -> Result {
        try execute("BEGIN IMMEDIATE")
        do {
            let result = try work()
            try execute("COMMIT")
            return result
        } catch {
            try? execute("ROLLBACK")
            throw error
        }
    }

    private func check(_ status: Int32) throws(HistoryError) {
        guard status != SQLITE_OK, status != SQLITE_DONE else { return }
        throw failure(String(cString: sqlite3_errmsg(connection)))
    }
}
