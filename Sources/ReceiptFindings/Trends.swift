import ReceiptWire

/// What production looked like day by day, for charts.
package struct Trends: Sendable {
    package struct Line: Sendable {
        package let name: String
        package let days: [Day: Share]

        package init(name: String, days: [Day: Share]) {
            self.name = name
            self.days = days
        }
    }

    /// For each family, the share of its records in each version, oldest version first.
    package var versions: [String: [Line]] = [:]
    /// For each family, the share of objects that have each field, in the schema's order.
    package var presence: [String: [Line]] = [:]

    package init() {}
}
