import ReceiptDatabase

extension Database {
    /// "RcpW", which tells a history from any other SQLite file.
    private static let applicationID: Int = 0x5263_7057

    /// A history of format n has had the first n steps. A released step never changes; add another.
    private static let migrations: [String] = [
        """
        CREATE TABLE profiles (
            day TEXT NOT NULL,
            part TEXT NOT NULL,
            records INTEGER NOT NULL,
            fingerprint TEXT NOT NULL,
            profile TEXT NOT NULL,
            PRIMARY KEY (day, part)
        );
        CREATE INDEX profiles_by_fingerprint ON profiles (fingerprint);
        """,
        """
        ALTER TABLE profiles ADD COLUMN details BLOB;
        ALTER TABLE profiles ADD COLUMN products BLOB;
        """,
    ]

    func migrate() throws(DatabaseError) {
        guard try format() < Self.migrations.count else { return }
        try transaction { () throws(DatabaseError) in
            // Another process may have got here first.
            for step in Self.migrations.dropFirst(try format()) { try execute(step) }
            try execute("PRAGMA application_id = \(Self.applicationID); PRAGMA user_version = \(Self.migrations.count)")
        }
    }

    /// Zero for a new file.
    func format() throws(DatabaseError) -> Int {
        var owner = 0
        var format = 0
        var tables = 0
        try run(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ) {
            owner = $0.integer(0)
            format = $0.integer(1)
            tables = $0.integer(2)
        }
        guard (owner == Self.applicationID && format > 0) || (tables == 0 && format == 0) else {
            throw failure("this database is not a receiptwatch history; give --history another file")
        }
        guard format <= Self.migrations.count else {
            throw failure(
                "the history has format \(format), and this release reads up to \(Self.migrations.count); upgrade receiptwatch"
            )
        }
        return format
    }
}
