/// What the user said about the layout of dumps.
package struct DumpOptions: Sendable {
    package var column: String?
    package var timeColumn: String?
    package var idColumn: String?
    package var segmentColumn: String?
    package var userColumn: String?
    /// Only `reconcile` needs them, for its list of who was affected.
    package var keepsUserIDs: Bool = false
    package var tokenColumn: String?
    /// If this is set, the dump is a table of these columns and holds no receipts.
    package var plainColumns: ColumnChoice?
    /// The columns that `normalize` copies.
    package var keptColumns: [String] = []
    package var dateOrder: DateOrder?
    package var pattern: LogPattern?
    /// The table of a SQLite file or a SQL dump.
    package var table: String?
    /// The SQL that selects the rows of a SQLite file.
    package var query: String?
    /// Whether somebody waits for the answer to each line of a pipe.
    package var answersLive: Bool = false

    package init() {}

    /// The columns that the user named beside the receipt's, with their flags.
    var sideColumns: [(flag: String, name: String)] {
        let single = [
            ("--time-column", timeColumn), ("--id-column", idColumn), ("--by", segmentColumn),
            ("--user-column", userColumn), ("--token-column", tokenColumn),
        ]
        return single.compactMap { flag, name in name.map { (flag, $0) } } + keptColumns.map { ("--keep", $0) }
    }
}
