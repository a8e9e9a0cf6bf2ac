import ReceiptHTTP
import ReceiptMint
import ReceiptWire

/// The App Store Server API's routes that look a customer up by any of their transactions or by their
/// `appTransactionId`. No token is checked.
struct ServerAPI: Route {
    private enum Lookup {
        case transaction, appTransaction, statuses, refunds
        /// Version 1 leaves finished consumables out.
        case history(isWhole: Bool)
    }

    /// Apple's error codes, whose first three digits are the HTTP status.
    private struct Fault: Error {
        let code: Int
        let message: String

        static let unknownTransaction: Fault = Fault(code: 4_040_010, message: "Transaction id not found.")

        static func invalid(_ subject: String, _ code: Int) -> Fault {
            Fault(code: code, message: "Invalid \(subject).")
        }
    }

    private static let lookups: [String: Lookup] = [
        "inApps/v1/transactions": .transaction, "inApps/v1/subscriptions": .statuses,
        "inApps/v2/refund/lookup": .refunds, "inApps/v1/transactions/appTransactions": .appTransaction,
        "inApps/v1/history": .history(isWhole: false), "inApps/v2/history": .history(isWhole: true),
    ]
    private static let kinds: [String: TestProduct.Kind] = [
        "AUTO_RENEWABLE": .autoRenewable, "NON_RENEWABLE": .nonRenewing, "CONSUMABLE": .consumable,
        "NON_CONSUMABLE": .nonConsumable,
    ]
    private static let pageSize: Int = 20

    private let call: Call
    private let lookup: Lookup
    /// Nil if it is no number.
    private let id: Int?

    init?(_ call: Call) {
        guard call.method == "GET", let lookup = Self.lookups[call.route.dropLast().joined(separator: "/")] else {
            return nil
        }
        self.call = call
        self.lookup = lookup
        id = call.route.last.flatMap { Int($0) }
    }

    func isAbout(_ account: Account) -> Bool {
        account.purchases.contains { $0.id == id } || Int(account.appTransactionID) == id
    }

    func response(from account: Account?, on defaults: ScenarioDefaults, mint: Mint) throws -> HTTPResponse {
        do {
            return HTTPResponse(try mint.seal(payload(from: account), as: FamilyName.serverAPI))
        } catch let fault as Fault {
            return HTTPResponse(status: fault.code / 10_000, ["errorCode": fault.code, "errorMessage": fault.message])
        }
    }

    private func payload(from account: Account?) throws(Fault) -> JSON {
        guard id != nil else { throw .invalid("transaction id", 4_000_006) }
        guard let account, account.isSandbox == call.isSandbox else { throw .unknownTransaction }
        switch lookup {
        case .transaction:
            guard let purchase = account.purchases.first(where: { $0.id == id }) else {
                throw Fault(
                    code: 4_000_048, message: "Invalid request. App transactions aren't supported by this endpoint.")
            }
            return ["signedTransactionInfo": account.transaction(of: purchase)]
        case .appTransaction:
            return ["signedAppTransactionInfo": account.appTransaction]
        case .statuses:
            let wanted = try values("status", 4_000_031) { Int($0).flatMap(Subscription.Status.init) }
            return account.statuses(of: account.subscriptions.filter { wanted.admits($0.status) })
        case .refunds:
            return try page(of: account.purchases.filter { $0.refundDate != nil }, in: account)
                .removing("appAppleId", "bundleId", "environment")
        case .history(let isWhole):
            let chosen = try filtered(isWhole ? account.purchases : account.lastingPurchases)
            let isDescending =
                try values("sort", 4_000_021) { ["ASCENDING": false, "DESCENDING": true][$0] }.first ?? false
            return try page(of: chosen, descending: isDescending, in: account)
        }
    }

    private func filtered(_ purchases: [Purchase]) throws(Fault) -> [Purchase] {
        let start = try values("startDate", 4_000_015) { Int64($0) }.first ?? .min
        let end = try values("endDate", 4_000_016) { Int64($0) }.first ?? .max
        guard start < end else { throw Fault(code: 4_000_013, message: "The end date precedes the start date.") }
        let kinds = try values("productType", 4_000_022) { Self.kinds[$0] }
        let revoked = try values("revoked", 4_000_030) { Bool($0.lowercased()) }
        let shared = try values("inAppOwnershipType", 4_000_026) { ["PURCHASED": false, "FAMILY_SHARED": true][$0] }
        let products = call.query["productId"] ?? []
        let groups = call.query["subscriptionGroupIdentifier"] ?? []
        return purchases.filter {
            (start..<end).contains($0.date.milliseconds) && kinds.admits($0.product.kind)
                && revoked.admits($0.refundDate != nil)
                && shared.admits(false) && products.admits($0.product.id) && groups.admits($0.product.group ?? "")
        }
    }

    /// A revision that is kept for later brings what is new since, and also what was refunded or upgraded since.
    private func page(of purchases: [Purchase], descending: Bool = false, in account: Account) throws(Fault) -> JSON {
        let start = try values("revision", 4_000_005) { UInt16($0).map(Int.init) }.first
        func precedes(_ first: Int, _ second: Int) -> Bool { descending ? first > second : first < second }
        let rest = purchases.filter { purchase in start.map { precedes($0, purchase.revision) } ?? true }.sorted {
            precedes($0.revision, $1.revision)
        }
        let page = Array(rest.prefix(Self.pageSize))
        return account.history(
            of: page, revision: String(page.last?.revision ?? start ?? 0), hasMore: rest.count > page.count)
    }

    private func values<Parsed>(_ name: String, _ code: Int, _ parse: (String) -> Parsed?) throws(Fault) -> [Parsed] {
        try (call.query[name] ?? []).map { text throws(Fault) in
            guard let value = parse(text) else { throw .invalid(name, code) }
            return value
        }
    }
}

extension Array where Element: Equatable {
    /// As a filter, an empty list lets everything through.
    fileprivate func admits(_ element: Element) -> Bool { isEmpty || contains(element) }
}
