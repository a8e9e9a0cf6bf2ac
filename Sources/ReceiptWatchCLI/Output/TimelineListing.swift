import ReceiptReconcile
import ReceiptReports
import ReceiptWire

extension Timeline {
    /// What `inspect --timeline` prints of it.
    var lines: [String] {
        let rows = events.map { event in
            let repeats = event.recordCount > 1 ? " and \((event.recordCount - 1).grouped) more" : ""
            return [
                event.time?.toTheSecond, event.text, event.id, event.arrived?.toTheSecond,
                event.locator.description + repeats,
            ].map { $0 ?? "-" }
        }
        let table =
            rows.isEmpty
            ? [] : TextTable(heading: ["when", "what", "transaction", "arrived", "record"], rows: rows).lines
        let books = ledger.map { $0.nonEmpty?.map { "The ledger has " + $0 } ?? ["The ledger has nothing."] } ?? []
        let lacking = idsWithoutRow.map { "The ledger has no row with the id \($0)." }
        return [heading] + (table + books + lacking).map { "  " + $0 }
    }
}
