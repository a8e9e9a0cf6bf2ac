import CSQLite
import ReceiptWire

/// A prepared statement of SQL, which can be run many times.
package final class Query {
    /// The current row. It is valid until the next is asked for.
    package struct Row {
        fileprivate let statement: OpaquePointer?

        package func hasValue(_ column: Int32) -> Bool { sqlite3_column_type(statement, column) != SQLITE_NULL }
        package func integer(_ column: Int32) -> Int { Int(sqlite3_column_int64(statement, column)) }
        package func bytes(_ column: Int32) -> Bytes { Bytes(buffer(column)) }

        /// Nil for a null.
        package func text(_ column: Int32) -> String? {
            hasValue(column) ? String(decoding: buffer(column), as: UTF8.self) : nil
        }

        private func buffer(_ column: Int32) -> UnsafeRawBufferPointer {
            let start = sqlite3_column_blob(statement, column)
            return UnsafeRawBufferPointer(start: start, count: Int(sqlite3_column_bytes(statement, column)))
        }
    }

    private let database: Database
    private let statement: OpaquePointer?
    /// It changes for each value of each row, and no access to it can overlap another.
    @exclusivity(unchecked) private var boundCount: Int32 = 0

    package init(_ sql: String, in database: Database) throws(DatabaseError) {
        self.database = database
        var prepared: OpaquePointer?
        try database.check(sqlite3_prepare_v2(database.connection, sql, -1, &prepared, nil))
        statement = prepared
    }

    deinit { sqlite3_finalize(statement) }

    /// Each call gives the next parameter its value.
    package func bind(_ text: String?) throws(DatabaseError) {
        boundCount += 1
        guard let text else { return try database.check(sqlite3_bind_null(statement, boundCount)) }
        try database.check(rw_bind_text(statement, boundCount, text, UInt64(text.utf8.count)))
    }

    package func bind(_ number: Int64?) throws(DatabaseError) {
        boundCount += 1
        try database.check(
            number.map { sqlite3_bind_int64(statement, boundCount, $0) } ?? sqlite3_bind_null(statement, boundCount))
    }

    func bind(blob: [UInt8]) throws(DatabaseError) {
        boundCount += 1
        try database.check(rw_bind_blob(statement, boundCount, blob, UInt64(blob.count)))
    }

    /// After the last row, the query is ready for new parameters.
    package func nextRow() throws(DatabaseError) -> Row? {
        let status = sqlite3_step(statement)
        if status == SQLITE_ROW { return Row(statement: statement) }
        try database.check(status)
        sqlite3_reset(statement)
        boundCount = 0
        return nil
    }

    /// Runs a statement that gives no rows.
    package func execute() throws(DatabaseError) { _ = try nextRow() }
}
