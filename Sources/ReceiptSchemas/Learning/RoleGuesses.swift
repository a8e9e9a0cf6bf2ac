import ReceiptWire

/// Which fields probably fill the roles that rules, drift and `reconcile` need. It goes by names and by values.
struct RoleGuesses {
    /// In the order of `Role`.
    private(set) var all: [(role: Role, path: String)] = []
    private var candidates: [SampledField]

    private static let endingsOfIDs: [String] = ["id", "ref", "reference", "number", "no", "uuid"]

    /// Only a field that is there once in a record can fill a role.
    init(among fields: [SampledField]) {
        let depth = { (field: SampledField) in field.path.utf8.count { $0 == .dot } }
        candidates = fields.filter { $0.isScalar && !$0.isOneOfMany && !$0.name.isSecret }.sorted {
            depth($0) < depth($1)
        }
        guessIDs()
        guessPrice()
        guessTimes()
        all.sort { $0.role.rawValue < $1.role.rawValue }
    }

    func role(at path: String) -> Role? { all.first { $0.path == path }?.role }
    func has(_ role: Role) -> Bool { all.contains { $0.role == role } }

    var describesPurchase: Bool { has(.transactionID) && (has(.productID) || Role.ofPrice.contains(where: has)) }

    private static func ids(of subjects: String...) -> [String] {
        subjects.flatMap { subject in endingsOfIDs.map { subject + $0 } }
    }

    /// The best field whose words, run together, have one of the endings. An earlier ending is better.
    private func field(endingIn endings: [String], where fits: (SampledField) -> Bool) -> SampledField? {
        let fitting = candidates.filter(fits)
        return endings.lazy.compactMap { ending in fitting.first { $0.words.joined().hasSuffix(ending) } }.first
    }

    private mutating func give(_ role: Role, to field: SampledField?) {
        guard let field else { return }
        all.append((role, field.path))
        candidates.removeAll { $0.path == field.path }
    }

    private mutating func guessIDs() {
        let isShown = { (field: SampledField) in field.sensitivity != .secret }
        let isOwnID = { (field: SampledField) in
            isShown(field) && field.scalars.isMostlyDistinct
                && !field.words.contains(where: ["parent", "previous", "last", "original"].contains)
        }
        give(
            .originalTransactionID,
            to: field(endingIn: Self.ids(of: "originaltransaction", "subscription", "subscr"), where: isShown))
        give(
            .notificationID,
            to: field(endingIn: Self.ids(of: "event", "callback", "notification", "webhook", "message"), where: isOwnID)
        )
        let ofPayments = Self.ids(
            of: "transaction", "trx", "txn", "tx", "trans", "charge", "payment", "purchase", "order")
        give(
            .transactionID,
            to: field(endingIn: ofPayments, where: isOwnID) ?? candidates.first { $0.words == ["id"] && isOwnID($0) })
        let people =
            Self.ids(of: "customer", "user", "subscriber", "payer", "buyer", "account") + [
                "msisdn", "customer", "subscriber", "phone",
            ]
        give(.accountID, to: field(endingIn: people) { _ in true })
        let products = ["product", "sku", "plan", "item", "tariff", "service"].flatMap {
            [$0 + "id", $0 + "code", $0 + "number", $0]
        }
        give(.productID, to: field(endingIn: products, where: isShown))
    }

    /// A price without its currency would break a rule in each record.
    private mutating func guessPrice() {
        give(
            .currency,
            to: field(endingIn: ["currency", "currencycode", "ccy"]) { $0.scalars.traits.contains(.threeLetters) })
        let endings = ["amount", "price", "gross", "total"].flatMap { word in
            ["", "value", "cents", "micros"].map { word + $0 }
        }
        let others = ["tax", "fee", "discount", "refund", "refunded", "net", "vat"]
        let price = field(endingIn: endings) {
            $0.scalars.isNumeric && !$0.isTime && !$0.words.contains(where: others.contains)
        }
        guard has(.currency), let price else { return }
        let isInMicros = price.words.last == "micros"
        // Hardly anything costs less than 49 cents.
        let isInCents =
            price.words.last == "cents" || (!price.scalars.hasFraction && price.scalars.range?.lowerBound ?? 0 >= 49)
        give(isInMicros ? .priceMicros : isInCents ? .priceMinorUnits : .priceUnits, to: price)
    }

    private mutating func guessTimes() {
        let stems: [(Role, [String])] = [
            (.revocationDate, ["refund", "revo"]), (.expiresDate, ["expir", "until", "end"]),
            (.purchaseDate, ["purchas", "paid", "charged", "billed", "payment", "transaction", "trx", "txn", "start"]),
        ]
        for (role, stems) in stems {
            let field = candidates.first { field in
                field.isTime && field.name.words.contains { stems.contains(where: $0.hasPrefix) }
                    && !field.words.contains(where: ["card", "trial", "grace", "token"].contains)
            }
            give(role, to: field)
        }
        give(.signedAt, to: candidates.first { $0.isTime && $0.name.isOfEvent })
    }
}
