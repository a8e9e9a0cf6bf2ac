import ReceiptDatabase
import ReceiptWire

/// Brings the statements and the ledger's rows of each chain together, in a temporary database.
final class Join {
    /// What errors call it. SQLite adds "database or disk is full" or the like.
    private static let name: String = "the temporary file of reconcile, for which TMPDIR needs room"

    let database: Database
    private let statements: Query
    private let rows: Query
    private var sources: SourceNames = SourceNames()

    init() throws {
        database = try Database(temporaryNamed: Self.name)
        try database.execute(
            """
            PRAGMA cache_size = -48000;
            CREATE TABLE statement (\(Statement.columns.joined(separator: ", ")));
            CREATE TABLE ledger (\(LedgerRow.columns.joined(separator: ", ")));
            CREATE TABLE name (key PRIMARY KEY, chain) WITHOUT ROWID;
            BEGIN;
            """)
        statements = try database.insertion(into: "statement", columnCount: Statement.columns.count)
        rows = try database.insertion(into: "ledger", columnCount: LedgerRow.columns.count)
    }

    func add(_ statement: Statement) throws { try statement.insert(with: statements, sources: &sources) }
    func add(_ row: LedgerRow) throws { try row.insert(with: rows, sources: &sources) }

    /// Works out which chain each id and token is of. A chain is named by the least of its original ids.
    ///
    /// A transaction with two original ids thereby stays in one chain. So do all orders of one Play token or, since
    /// Google's answers have no token, of one customer's subscription that began at one moment.
    /// An id that is its chain's name needs no entry, unless a row has other keys beside it.
    func nameChains() throws {
        try database.execute(
            """
            INSERT INTO name SELECT original, min(first) FROM (
                SELECT original, min(original) OVER (PARTITION BY purchased, coalesce(user, account)) AS first
                FROM statement WHERE store = '\(Statement.google)' AND original NOT NULL AND expires NOT NULL
                    AND purchased NOT NULL AND coalesce(user, account) NOT NULL) GROUP BY original;
            INSERT OR IGNORE INTO name SELECT token, min(coalesce(chain, original))
                FROM statement LEFT JOIN name ON key = original WHERE token NOT NULL AND original NOT NULL GROUP BY token;
            INSERT OR IGNORE INTO name SELECT original, min(chain) FROM statement JOIN name ON key = token
                WHERE original NOT NULL GROUP BY original;
            INSERT OR IGNORE INTO name SELECT id, min(coalesce(chain, original))
                FROM statement LEFT JOIN name ON key = original WHERE id != coalesce(chain, original)
                    OR id IN (SELECT id FROM ledger WHERE coalesce(original, token) != id) GROUP BY id;
            """)
    }

    /// Whether some rows have the id of a renewal, and yet no subscription that the records know has two payments.
    func ledgerKeepsOnlyLatestPayment() throws -> Bool {
        try isTrue(
            """
            SELECT max(payments) = 1 AND max(renewed) FROM (
                SELECT count(DISTINCT id) AS payments, max(id != original OR id GLOB '*..*') AS renewed FROM ledger
                WHERE id NOT NULL AND coalesce(original, token) NOT NULL GROUP BY coalesce(original, token)
                HAVING max(id IN (SELECT key FROM name)))
            """)
    }

    func ledgerHasTokensAsKeys() throws -> Bool {
        try isTrue(
            """
            SELECT 1 WHERE EXISTS (SELECT 1 FROM statement WHERE facts & \(Statement.Facts.replaced.rawValue))
                AND EXISTS (SELECT 1 FROM ledger WHERE id IN (SELECT token FROM statement))
            """)
    }

    private func isTrue(_ query: String) throws -> Bool {
        var isTrue = false
        try database.run(query) { isTrue = $0.integer(0) == 1 }
        return isTrue
    }

    private static let statementsByChain: String = """
        SELECT coalesce(chain, original, token) AS chain, statement.*,
            statement.rowid + ((facts & \(Statement.Facts.relayed.rawValue)) << 32) AS place
        FROM statement LEFT JOIN name ON key = coalesce(id, token)
        """
    private static let rowsByChain: String = """
        SELECT coalesce(
            (SELECT chain FROM name WHERE key = id), (SELECT chain FROM name WHERE key = original),
            (SELECT chain FROM name WHERE key = token), original, token, id) AS chain, ledger.*, ledger.rowid AS place
        FROM ledger
        """

    /// Goes through all chains. Each one's statements are handed over in the order of the input, the store's own
    /// before the relayed ones, and then its rows.
    ///
    /// With `id`, only through the chains that have it as a transaction's id, a token or a user's id.
    func forEachChain(having id: String? = nil, statement: (Statement) -> Void, end: ([LedgerRow]) throws -> Void)
        throws
    {
        let wanted = """
            WHERE chain IN (
                SELECT chain FROM (\(Self.statementsByChain)) WHERE ?1 IN (id, original, token, user, account)
                UNION SELECT chain FROM (\(Self.rowsByChain)) WHERE ?1 IN (id, original, token, user))
            """
        func query(_ all: String) throws -> Query {
            let query = try Query(
                "SELECT * FROM (\(all)) \(id == nil ? "" : wanted) ORDER BY chain, place", in: database)
            if let id { try query.bind(id) }
            return query
        }
        let (statements, rows) = (try query(Self.statementsByChain), try query(Self.rowsByChain))
        var nextStatement = try statements.nextRow()
        var nextRow = try rows.nextRow()
        while let chain = [nextStatement, nextRow].compactMap({ $0?.bytes(0) }).min(by: {
            $0.lexicographicallyPrecedes($1)
        }) {
            while let row = nextStatement, row.bytes(0).isSame(as: chain) {
                statement(Statement(Columns(row), sources: sources))
                nextStatement = try statements.nextRow()
            }
            var ownRows: [LedgerRow] = []
            while let row = nextRow, row.bytes(0).isSame(as: chain) {
                ownRows.append(LedgerRow(Columns(row), sources: sources))
                nextRow = try rows.nextRow()
            }
            try end(ownRows)
        }
    }
}

extension Database {
    func insertion(into table: String, columnCount: Int) throws -> Query {
        try Query(
            "INSERT INTO \(table) VALUES (\(repeatElement("?", count: columnCount).joined(separator: ", ")))", in: self)
    }
}
