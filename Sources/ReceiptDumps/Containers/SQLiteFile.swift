import CSQLite
import Foundation
import ReceiptWire

/// A connection to somebody else's database, which changes nothing in it or beside it.
final class SQLiteFile {
    private static let patienceInMilliseconds: Int32 = 30_000

    private let path: String
    private var connection: OpaquePointer?
    /// Set if the file is read without locks, since only this can then show that somebody wrote to it.
    private let lastChange: Int?

    init(path given: String) throws(DumpError) {
        // SQLite keeps its other files beside the real one, and not beside a link to it.
        path = given.resolvedPath
        // To read a database in WAL mode, SQLite makes two files beside it and leaves them there, where they can lock
        // its owner out. If they are not there yet, nobody has it open, and it can be read without them.
        let isIdle = Self.usesWAL(path) && !FileManager.default.fileExists(atPath: path + "-wal")
        lastChange = isIdle ? Self.lastChange(of: path) : nil
        let address = URL(filePath: path).absoluteURL.absoluteString + (isIdle ? "?immutable=1" : "")
        guard sqlite3_open_v2(address, &connection, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, nil) == SQLITE_OK else {
            throw failure
        }
        sqlite3_busy_timeout(connection, Self.patienceInMilliseconds)
    }

    deinit { sqlite3_close_v2(connection) }

    /// Byte 18 of the header is 2 for a database with a write-ahead log.
    private static func usesWAL(_ path: String) -> Bool {
        let header = try? FileHandle(forReadingAtPath: path)?.read(upToCount: 19)
        return header?.last == 2
    }

    private static func lastChange(of path: String) -> Int? {
        var status = stat()
        return stat(path, &status) == 0 ? status.lastChange : nil
    }

    private var failure: DumpError { DumpError("SQLite: \(String(cString: sqlite3_errmsg(connection)))") }

    func tableNames() throws(DumpError) -> [String] {
        let statement = try Statement(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*' ORDER BY name", in: self)
        var names: [String] = []
        while let row = try statement.nextRow() {
            if case .bytes(let name) = row.values[0] { names.append(name.text) }
        }
        return names
    }

    func rows(ofTable name: String) throws(DumpError) -> Window {
        try rows(of: "SELECT * FROM \"\(name.replacing("\"", with: "\"\""))\"")
    }

    func rows(of query: String) throws(DumpError) -> Window {
        Window(JSONRows(nextRow: try Statement(query, in: self).nextRow))
    }

    private final class Statement {
        private let file: SQLiteFile
        private var handle: OpaquePointer?
        private var names: [Bytes] = []

        init(_ query: String, in file: SQLiteFile) throws(DumpError) {
            self.file = file
            var rest = ""
            let status = query.withCString { text in
                var tail: UnsafePointer<CChar>?
                defer { rest = tail.map { String(cString: $0) } ?? "" }
                return sqlite3_prepare_v2(file.connection, text, -1, &handle, &tail)
            }
            guard status == SQLITE_OK else { throw file.failure }
            guard sqlite3_stmt_readonly(handle) != 0, sqlite3_column_count(handle) > 0, rest.utf8Bytes.isBlank else {
                throw DumpError("--query takes one SELECT statement")
            }
            names = (0..<sqlite3_column_count(handle)).map {
                String(cString: sqlite3_column_name(handle, $0)).utf8Bytes
            }
        }

        deinit { sqlite3_finalize(handle) }

        func nextRow() throws(DumpError) -> JSONRows.Row? {
            let status = sqlite3_step(handle)
            if status == SQLITE_ROW { return (names, names.indices.map { value(inColumn: Int32($0)) }) }
            guard file.lastChange == nil || file.lastChange == SQLiteFile.lastChange(of: file.path) else {
                throw DumpError("the database changed while it was read; scan it again")
            }
            guard status == SQLITE_DONE else { throw file.failure }
            return nil
        }

        private func value(inColumn column: Int32) -> SQLValue {
            switch sqlite3_column_type(handle, column) {
            case SQLITE_NULL:
                return .null
            case SQLITE_INTEGER:
                return .number(String(sqlite3_column_int64(handle, column)).utf8Bytes)
            case SQLITE_FLOAT:
                return sqlite3_column_double(handle, column).json.scalarText.map { .number($0.utf8Bytes) } ?? .null
            case let type:
                // Asking for text turns a database's UTF-16 into UTF-8.
                let start =
                    type == SQLITE_TEXT
                    ? UnsafeRawPointer(sqlite3_column_text(handle, column)) : sqlite3_column_blob(handle, column)
                return .bytes(
                    Bytes(UnsafeRawBufferPointer(start: start, count: Int(sqlite3_column_bytes(handle, column)))))
            }
        }
    }
}
