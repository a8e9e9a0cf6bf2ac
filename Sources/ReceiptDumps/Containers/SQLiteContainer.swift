import ReceiptWire

/// The one table of a SQLite file that holds receipts, or the rows of the user's query. The file is only read.
final class SQLiteContainer: Container {
    private(set) var summary: String = "SQLite"
    private var rows: Window?

    init(path: String, options: DumpOptions, holdsReceipts: (Window) -> Bool) throws(DumpError) {
        let database = try SQLiteFile(path: path)
        if let query = options.query {
            rows = try database.rows(of: query)
            summary += " query"
            return
        }
        let tables = try database.tableNames()
        let table: String
        if let named = options.table {
            guard let found = tables.first(where: { $0.lowercased() == named.lowercased() }) else {
                throw .noTable(named, among: tables)
            }
            table = found
        } else {
            let holders = tables.filter { (try? database.rows(ofTable: $0)).map(holdsReceipts) == true }
            guard holders.count == 1 || tables.count == 1 else { throw .unclearTable(holders: holders, among: tables) }
            table = holders.first ?? tables[0]
        }
        rows = try database.rows(ofTable: table)
        summary += " table \(table.maskedAsHeading)"
    }

    func nextMember() -> Member? { rows.take().map { Member(name: nil, content: .table($0)) } }
}
