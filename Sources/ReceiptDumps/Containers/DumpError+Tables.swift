import ReceiptWire

extension DumpError {
    private static func listing(_ tables: [String], _ conjunction: String) -> String {
        tables.prefix(12).map(\.maskedAsHeading).listed(conjunction)
    }

    static func noTable(_ name: String, among tables: [String]) -> DumpError {
        DumpError(
            "there is no table '\(name)' for --table" + (tables.isEmpty ? "" : "; it has " + listing(tables, "and")))
    }

    static func unclearTable(holders: [String], among tables: [String]) -> DumpError {
        guard !tables.isEmpty else { return DumpError("it has no table with rows") }
        return DumpError(
            holders.isEmpty
                ? "no receipt was found at the start of the tables \(listing(tables, "and")); choose one with --table"
                : "receipts could be in the tables \(listing(holders, "or")); choose one with --table, or give --query")
    }
}
