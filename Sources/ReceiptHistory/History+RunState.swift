import ReceiptDatabase
import ReceiptWire

/// What `run` remembers from night to night. It is a table of its own, which other commands pass over.
extension History {
    package func runState() throws(DatabaseError) -> [String: JSON] {
        try database.execute("CREATE TABLE IF NOT EXISTS run_state (key TEXT PRIMARY KEY, value TEXT NOT NULL)")
        var state: [String: JSON] = [:]
        try database.run("SELECT key, value FROM run_state") { row in
            state[row.bytes(0).text] = try? JSON(parsing: row.bytes(1))
        }
        return state
    }

    package func setRunState(_ value: JSON, for key: String) throws(DatabaseError) {
        try database.run("INSERT OR REPLACE INTO run_state VALUES (?, ?)", key, value.compact)
    }
}
