import Foundation
import ReceiptDatabase
import ReceiptFindings
import ReceiptWire

/// The cases that were found. There may be as many as there are records, so they stay in the temporary database.
final class CaseTable {
    /// What the cases of one finding add up to.
    struct Total {
        var counts: [Discrepancy: Int] = [:]
        var purchases: Int = 0
        var customers: Int = 0
        var amounts: Amounts = Amounts()
        var days: [Day: Int] = [:]
        var products: Set<String> = []
        var examples: [Locator] = []
    }

    fileprivate static let mostExamples: Int = 3
    fileprivate static let mostProducts: Int = 6

    private let database: Database
    private let cases: Query
    private let customers: Query
    private var purchaseCount: Int64 = 0

    init(in database: Database) throws {
        self.database = database
        try database.execute(
            """
            CREATE TABLE found (
                finding, part, purchase, discrepancy, day, product, milliunits, currency, locator, line);
            CREATE TABLE customer (finding, part, customer);
            """)
        cases = try database.insertion(into: "found", columnCount: 10)
        customers = try database.insertion(into: "customer", columnCount: 3)
    }

    /// All the cases of one chain.
    func add(_ found: [Case], in chain: Chain) throws {
        guard !found.isEmpty else { return }
        let userOfChain = chain.user
        var numbers: [String?: Int64] = [:]
        for item in found {
            let purchase = item.purchase
            if numbers[purchase.id] == nil { purchaseCount += 1 }
            let number = numbers[purchase.id] ?? purchaseCount
            numbers[purchase.id] = number
            let subject = item.discrepancy.subject
            let user = item.row?.user ?? purchase.user ?? userOfChain
            for text in [subject.id, item.ledgerPart?.key] { try cases.bind(text) }
            try cases.bind(number)
            try cases.bind(item.discrepancy.rawValue)
            try cases.bind((item.time?.day ?? purchase.day).map { Int64($0.number) })
            try cases.bind(purchase.products.first)
            try cases.bind(purchase.milliunits)
            try cases.bind(purchase.currency)
            try cases.bind(purchase.locator.json.compact)
            try cases.bind(item.line(user: user).compact)
            try cases.execute()

            let unnamed = purchase.account ?? purchase.originalID ?? purchase.token
            for customer in item.users.nonEmpty ?? [user ?? "\0" + (unnamed ?? "")] {
                for text in [subject.id, item.ledgerPart?.key, customer] { try customers.bind(text) }
                try customers.execute()
            }
        }
    }

    func removeCases(missingFrom part: LedgerCoverage.Part) throws {
        for table in ["found", "customer"] { try database.run("DELETE FROM \(table) WHERE part = ?", part.key) }
    }

    func removeCases(of subject: Finding.Subject) throws {
        for table in ["found", "customer"] { try database.run("DELETE FROM \(table) WHERE finding = ?", subject.id) }
    }

    /// By the id of the finding.
    func totals() throws -> [String: Total] {
        var totals: [String: Total] = [:]
        try database.run("SELECT finding, discrepancy, count(*) FROM found GROUP BY 1, 2") { row in
            guard let discrepancy = Discrepancy(rawValue: Int64(row.integer(1))) else { return }
            totals[row.text(0) ?? "", default: Total()].counts[discrepancy] = row.integer(2)
        }
        try database.run("SELECT finding, count(DISTINCT customer) FROM customer GROUP BY 1") { row in
            totals[row.text(0) ?? ""]?.customers = row.integer(1)
        }
        let query =
            "SELECT finding, day, product, milliunits, currency, locator, min(rowid) FROM found GROUP BY finding, purchase"
        try database.run(query) { row in totals[row.text(0) ?? ""]?.add(row) }
        return totals
    }

    /// One line of JSON for each finding and purchase.
    func forEachLine(_ body: (Bytes) throws -> Void) throws {
        let query = try Query("SELECT line, min(rowid) FROM found GROUP BY finding, purchase", in: database)
        while let row = try query.nextRow() { try body(row.bytes(0)) }
    }
}

extension CaseTable.Total {
    fileprivate mutating func add(_ row: Query.Row) {
        purchases += 1
        if row.hasValue(1) { days[Day(number: row.integer(1)), default: 0] += 1 }
        if products.count < CaseTable.mostProducts, let product = row.text(2) { products.insert(product) }
        if row.hasValue(3), let currency = row.text(4) {
            amounts.byCurrency[currency, default: 0] += Decimal(row.integer(3)) / 1000
        } else {
            amounts.purchasesWithoutPrice += 1
        }
        guard examples.count < CaseTable.mostExamples else { return }
        examples += [(try? JSON(parsing: row.bytes(5))).flatMap(Locator.init)].compactMap(\.self)
    }
}

extension Case {

    /// Its line of `--affected`.
    fileprivate func line(user: String?) -> JSON {
        let subject = discrepancy.subject
        let always: JSON = [
            "finding": subject.id, "kind": subject.kind, "store": purchase.store, "transaction_id": purchase.id.orNull,
            "original_transaction_id": purchase.originalID.orNull, "user_id": user.orNull,
            "product_id": purchase.products.first.orNull, "price_milliunits": purchase.milliunits.orNull,
            "currency": purchase.currency.orNull,
        ]
        let details = JSON(omittingNil: [
            "purchase_token": purchase.token, "user_ids": users.nonEmpty, "expires_at": purchase.expires,
            "revoked_at": purchase.revoked, "ledger_product_id": row?.product, "ledger_expires_at": row?.expires,
            "record": purchase.locator.description, "ledger_row": row?.locator.description,
        ])
        return always.overlaid(with: details)
    }
}
