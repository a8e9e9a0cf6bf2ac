import Foundation
import ReceiptMint
import ReceiptSchemas
import ReceiptWire

/// Writes the dumps of `samples/` under a new test root.
enum Samples {
    /// 2026-11-18.
    private static let firstDay: Day = Day(number: 20_775)

    static func write(to folder: URL, schemas: SchemaSet) throws {
        let mint = try Mint(root: TestRoot(), schemas: schemas)
        let files = [
            "test-root.pem": mint.root.certificate.pem,
            "test-licence.key": mint.root.licenceKey + "\n",
            "google.jsonl": try rows { try playRecord(ofKind: $0, for: $1, mint: mint) }.map { $0.compact + "\n" }
                .joined(),
            "clean.jsonl": try rows(mint, changingFrom: nil).map { $0.compact + "\n" }.joined(),
            "ledger.csv": try ledger(),
            "changed.csv": table(try rows(mint, changingFrom: firstDay.advanced(by: 2))),
        ]
        for (name, text) in Array(files) + ProviderSamples.files {
            try text.write(to: folder.appending(path: name), atomically: true, encoding: .utf8)
        }
    }

    private static func rows(_ mint: Mint, changingFrom change: Day?) throws -> [JSON] {
        try rows { kind, customer in
            try receipt(
                ofKind: kind, for: customer, mint: mint,
                isChanged: change.map { customer.account.now.day >= $0 } ?? false)
        }
    }

    private static func playRecord(ofKind kind: Int, for customer: Customer, mint: Mint) throws -> JSON {
        switch kind {
        case 0, 1: try mint.playPurchase(customer.playPurchase)
        case 2: try mint.seal(customer.playNotification, as: FamilyName.playNotification)
        default: customer.purchase.product.period == nil ? customer.playProductV2 : customer.playSubscriptionV2
        }
    }

    private static func rows(_ record: (_ kind: Int, Customer) throws -> JSON) throws -> [JSON] {
        try (0..<24).map { number in
            let arrival = firstDay.start.adding(seconds: number * 14_000 + 1234)
            let product: TestProduct = number % 5 == 4 ? .coins : number % 7 == 3 ? .yearly : .monthly
            let customer = Customer(
                seed: UInt64(number), at: arrival, product: product, periods: 1 + number % 2, isSandbox: number == 9)
            let receipt = try record(number % 4, customer)
            return [
                "id": 1001 + number, "received_at": arrival.toTheSecond, "app_version": number % 3 == 0 ? "4.1" : "4.2",
                "receipt": receipt,
            ]
        }
    }

    /// The server's books for `clean.jsonl`. The planted faults: one payment is missing, and one ends a month early.
    private static func ledger() throws -> String {
        var entries: [JSON] = []
        _ = try rows { _, customer in
            for purchase in customer.account.purchases where !customer.account.isSandbox {
                let expiry = entries.count == 9 ? purchase.date : purchase.expiry
                entries.append([
                    "transaction_id": purchase.id, "user_id": "u\(customer.account.firstID % 10_000)",
                    "product_id": purchase.product.id, "expires_at": expiry.map { "\($0.toTheSecond)" } ?? "",
                    "revoked_at": "",
                ])
            }
            return .null
        }
        entries.remove(at: 1)
        return table(entries)
    }

    /// The planted change: a new attribute, a new offer type, and a price in quotes.
    private static func receipt(ofKind kind: Int, for customer: Customer, mint: Mint, isChanged: Bool) throws -> JSON {
        switch kind {
        case 0:
            let attributes = customer.account.receiptAttributes
            return try mint.appReceiptText(isChanged ? attributes.setting("in_app[].1723", to: 1) : attributes).json
        case 1:
            return try mint.jws(
                isChanged ? customer.transaction.changing("price") { $0?.scalarText?.json } : customer.transaction
            ).json
        case 2:
            let notification = customer.notification()
            return try mint.notification(
                isChanged ? notification.setting("data.signedRenewalInfo.offerType", to: 9) : notification)
        default:
            return customer.account.verifyResponse
        }
    }

    private static func table(_ rows: [JSON]) -> String {
        let cells = rows.map { ($0.members ?? []).map { $0.value.scalarText ?? $0.value.compact } }
        return ([rows[0].members?.map(\.key) ?? []] + cells).map(CSVWriter.row).joined()
    }
}
