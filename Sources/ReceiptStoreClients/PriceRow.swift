import ReceiptCatalog
import ReceiptConfig
import ReceiptWire

/// A past, present or scheduled price in one of Apple's territories.
struct PriceRow {
    let territory: String
    private let price: Price
    private let start: Day?
    private let end: Day?
    /// Kept only for existing subscribers.
    private let isPreserved: Bool

    /// Instalment plans are left out.
    static func all(in page: Tree, point: String) throws -> [PriceRow] {
        let included = IncludedResources(in: [page])
        return try (page["data"]?.items ?? []).filter { $0["attributes"]?["planType"]?.text != "MONTHLY" }.map { row in
            guard let price = included.price(of: row, point: point), let territory = price.territory else {
                throw PullError.oddReply("a price came without its territory or amount")
            }
            let attributes = row["attributes"]
            return PriceRow(
                territory: territory, price: price,
                start: attributes?["startDate"]?.text.flatMap(Day.init),
                end: attributes?["endDate"]?.text.flatMap(Day.init),
                isPreserved: attributes?["preserved"]?.text == "true")
        }
    }

    /// The price that holds today, with the next one or, for a day, the one before.
    static func current(among rows: [PriceRow], today: Day) -> Price? {
        let ordered = rows.sorted {
            ($0.start?.number ?? .min, $0.isPreserved ? 0 : 1) < ($1.start?.number ?? .min, $1.isPreserved ? 0 : 1)
        }
        func hasBegun(_ row: PriceRow) -> Bool { row.start.map { $0 <= today } ?? true }
        func hasEnded(_ row: PriceRow) -> Bool { row.end.map { $0 < today } ?? false }
        guard let place = ordered.lastIndex(where: { hasBegun($0) && !hasEnded($0) }) else {
            return nil
        }
        var price = ordered[place].price
        if let start = ordered[place].start, start.distance(to: today) <= 1, place > 0 {
            price.change = (ordered[place - 1].price.amount, start)
        } else if let next = ordered.first(where: { !hasBegun($0) }), let start = next.start {
            price.change = (next.price.amount, start)
        }
        return price
    }
}
