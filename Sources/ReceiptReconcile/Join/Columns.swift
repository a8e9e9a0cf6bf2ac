import ReceiptDatabase
import ReceiptWire

/// The names of files, by the numbers that the tables have for them.
struct SourceNames {
    private(set) var names: [String] = []
    private var numbers: [String: Int64] = [:]

    mutating func number(of name: String) -> Int64 {
        if name == names.last { return Int64(names.count - 1) }
        if let number = numbers[name] { return number }
        numbers[name] = Int64(names.count)
        names.append(name)
        return Int64(names.count - 1)
    }
}

/// Reads the columns of a row one after another, from the second. The first is its chain.
final class Columns {
    private let row: Query.Row
    private var place: Int32 = 0

    init(_ row: Query.Row) { self.row = row }

    func text() -> String? {
        place += 1
        return row.text(place)
    }

    func integer() -> Int64? {
        place += 1
        return row.hasValue(place) ? Int64(row.integer(place)) : nil
    }

    func time() -> Instant? { integer().map(Instant.init(milliseconds:)) }

    func locator(sources: SourceNames) -> Locator {
        Locator(
            source: sources.names[Int(integer() ?? 0)], line: Int(integer() ?? 0), item: integer().map(Int.init),
            rowID: text())
    }
}

extension Query {
    fileprivate static let locatorColumns: [String] = ["source", "line", "item", "row_id"]

    fileprivate func bind(_ time: Instant?) throws { try bind(time?.milliseconds) }

    fileprivate func bind(_ locator: Locator, sources: inout SourceNames) throws {
        try bind(sources.number(of: locator.source))
        try bind(Int64(locator.line))
        try bind(locator.item.map(Int64.init))
        try bind(locator.rowID)
    }
}

/// The three lists below are in one order.
extension Statement {
    static let columns: [String] =
        [
            "store", "id", "original", "token", "web_order", "user", "account", "product", "renews_as", "currency",
            "notification_id", "notification_type", "effect", "facts", "milliunits", "purchased", "expires", "revoked",
            "grace_ends", "signed", "arrived",
        ] + Query.locatorColumns

    func insert(with query: Query, sources: inout SourceNames) throws {
        let texts = [
            store, id, originalID, token, webOrderID, user, account, product, renewsAs, currency, notificationID,
            notificationType,
        ]
        for text in texts { try query.bind(text) }
        for number in [effect?.rawValue, facts.rawValue, milliunits] { try query.bind(number) }
        for time in [purchased, expires, revoked, graceEnds, signed, arrived] { try query.bind(time) }
        try query.bind(locator, sources: &sources)
        try query.execute()
    }

    init(_ row: Columns, sources: SourceNames) {
        self.init(
            store: row.text() ?? "", id: row.text(), originalID: row.text(), token: row.text(), webOrderID: row.text(),
            user: row.text(), account: row.text(), product: row.text(), renewsAs: row.text(), currency: row.text(),
            notificationID: row.text(), notificationType: row.text(), effect: row.integer().flatMap(Effect.init),
            facts: Facts(rawValue: row.integer() ?? 0), milliunits: row.integer(), purchased: row.time(),
            expires: row.time(), revoked: row.time(), graceEnds: row.time(), signed: row.time(), arrived: row.time(),
            locator: row.locator(sources: sources))
    }
}

/// The three lists below are in one order.
extension LedgerRow {
    static let columns: [String] =
        ["id", "original", "token", "user", "product", "expires", "revoked", "is_sandbox"] + Query.locatorColumns

    func insert(with query: Query, sources: inout SourceNames) throws {
        for text in [id, originalID, token, user, product] { try query.bind(text) }
        for time in [expires, revoked] { try query.bind(time) }
        try query.bind(Int64(isSandbox ? 1 : 0))
        try query.bind(locator, sources: &sources)
        try query.execute()
    }

    init(_ row: Columns, sources: SourceNames) {
        self.init(
            id: row.text(), originalID: row.text(), token: row.text(), user: row.text(), product: row.text(),
            expires: row.time(), revoked: row.time(), isSandbox: row.integer() == 1,
            locator: row.locator(sources: sources))
    }
}
