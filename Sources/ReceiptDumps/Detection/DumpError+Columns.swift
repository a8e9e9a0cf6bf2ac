import ReceiptWire

extension DumpError {
    static func ambiguous(_ columns: [String]) -> DumpError {
        DumpError("receipts could be in \(Array(columns.prefix(6)).listed("or")); choose one with --column")
    }

    static func noColumn(_ name: String, flag: String, among known: [String]) -> DumpError {
        let names = known.map(\.maskedAsHeading).filter { $0 != .mask && !$0.isEmpty }
        let hint = name.suggestion(among: names)
        let listing = names.isEmpty || !hint.isEmpty ? hint : "; it has \(Array(names.prefix(12)).listed("and"))"
        return DumpError("there is no column or key '\(name)' for \(flag)\(listing)")
    }
}
