import CSQLite
import ReceiptWire

package struct DatabaseError: Error, CustomStringConvertible {
    package let path: String
    package let cause: String

    package init(path: String, cause: String) {
        self.path = path
        self.cause = cause
    }

    package var description: String { "\(path): \(cause)" }
}

/// A connection to one SQLite file.
package final class Database {
    /// How long to wait for another process's transaction.
    private static let patienceInMilliseconds: Int32 = 120_000

    /// What errors call it.
    package let path: String
    private(set) var connection: OpaquePointer?

    /// It is opened for writing even to be read, since a reader may have to roll back what a killed writer left.
    package init(path: String, creating: Bool) throws(DatabaseError) {
        self.path = path
        // A bare name could be one of SQLite's special ones, such as `:memory:`.
        let name = path.hasPrefix("/") ? path : "./" + path
        try check(sqlite3_open_v2(name, &connection, SQLITE_OPEN_READWRITE | (creating ? SQLITE_OPEN_CREATE : 0), nil))
        sqlite3_busy_timeout(connection, Self.patienceInMilliseconds)
    }

    /// A database in `TMPDIR` that only its owner can read, for one thread at a time.
    ///
    /// SQLite removes the file's name as soon as it has opened it, so not even a kill leaves it behind.
    package init(temporaryNamed name: String) throws(DatabaseError) {
        path = name
        try check(
            sqlite3_open_v2("", &connection, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nil))
        try execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA temp_store = FILE")
    }

    deinit { sqlite3_close(connection) }

    package func failure(_ cause: String) -> DatabaseError { DatabaseError(path: path, cause: cause) }

    package func execute(_ script: String) throws(DatabaseError) {
        try check(sqlite3_exec(connection, script, nil, nil, nil))
    }

    /// Parameters are bound as text, which a column's type converts. The `blobs` come after them.
    package func run(
        _ sql: String, _ parameters: String..., blobs: [[UInt8]] = [],
        forEachRow body: (Query.Row) throws(DatabaseError) -> Void = { _ in }
    ) throws(DatabaseError) {
        let query = try Query(sql, in: self)
        for text in parameters { try query.bind(text) }
        for blob in blobs { try query.bind(blob: blob) }
        while let row = try query.nextRow() { try body(row) }
    }

    /// All of `work` or none of it. The lock is taken first, so that two writers queue rather than deadlock.
    package func transaction<Result>(_ work: () throws(DatabaseError) -> Result) throws(DatabaseError) -> Result {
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

    func check(_ status: Int32) throws(DatabaseError) {
        guard status != SQLITE_OK, status != SQLITE_DONE else { return }
        let remedy = status == SQLITE_BUSY ? "; try again when the process that is using it has finished" : ""
        throw failure(String(cString: sqlite3_errmsg(connection)) + remedy)
    }
}
