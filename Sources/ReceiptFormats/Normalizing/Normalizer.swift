import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

extension Receipt {
    /// One for each distinct transaction id, in order of first mention.
    ///
    /// A record can tell of a purchase several times. The newest and fullest mention leads, and the others fill its gaps.
    package var transactions: [Transaction] {
        let renewals = Renewals(mentions(of: .renewal))
        let environment = environment
        let bundleID = bundleID
        return byPurchase(mentions(of: .purchase)).compactMap { mentions in
            guard var transaction = Mention.merged(mentions) else { return nil }
            for (role, datum) in renewals.state(of: transaction) where transaction.data[role] == nil {
                transaction.data[role] = datum
            }
            if family.hasOrderIDs, let order = transaction.text(.transactionID) {
                transaction.data[.originalTransactionID] = .text(
                    String(order[..<(order.firstRange(of: "..")?.lowerBound ?? order.endIndex)]))
            }
            let stated = transaction.text(.environment).flatMap(StoreEnvironment.init(rawValue:))
            transaction.data[.environment] = (stated ?? environment).map { .text($0.rawValue) }
            if transaction.data[.bundleID] == nil { transaction.data[.bundleID] = bundleID.map(Transaction.Datum.text) }
            return transaction
        }
    }

    private func byPurchase(_ mentions: [Mention]) -> [[Mention]] {
        guard mentions.count > 1 else { return [mentions] }
        return mentions.enumerated().groupedInOrder { place, mention in
            let product = family.hasOrderIDs ? mention.transaction.text(.productID) ?? "" : ""
            // A purchase that has lost its id is still a purchase.
            return mention.transaction.text(.transactionID).map { $0 + "\0" + product } ?? "\0\(place)"
        }.map { $1.map(\.element) }
    }

    private func mentions(of kind: EntityKind, within outer: Enclosure = Enclosure()) -> [Mention] {
        let entities = classification.entities(kind)
        guard !entities.isEmpty || !nested.isEmpty else { return [] }
        let state = outer.fault ?? signature.state
        let asOf = earlier(time, outer.time)
        let event = outer.notification ?? Transaction.Event(self)
        let ungranted = Set(classification.purchases.filter { !$0.isGranted }.map(\.entity))
        let own = entities.map { entity in
            var mention = Mention(
                transaction: Transaction(signature: state, event: event), depth: outer.depth, asOf: asOf)
            for role in Transaction.roles where classification.has(role, of: entity) {
                mention.transaction.data[role] = Transaction.Datum(role, of: entity, in: classification)
                if classification.implies(role, of: entity) { mention.guesses.append(role) }
            }
            mention.transaction.data[.price] = classification.milliunits(of: entity).map(Transaction.Datum.integer)
            if ungranted.contains(entity) { mention.transaction.markAsUngranted() }
            return mention
        }
        let enclosure = Enclosure(
            depth: outer.depth + 1, fault: state.isBelievable ? nil : state, time: asOf,
            notification: event.notificationType == nil ? nil : event)
        return own + nested.flatMap { $0.receipt.mentions(of: kind, within: enclosure) }
    }
}

/// What a document takes over from those around it.
private struct Enclosure {
    var depth: Int = 0
    /// The state of a signature around it that is not believable.
    var fault: Signature.State?
    var time: Instant?
    var notification: Transaction.Event?
}

/// What one object says of a purchase or of a subscription's renewal.
private struct Mention {
    var transaction: Transaction
    let depth: Int
    let asOf: Instant?
    /// The roles whose values are only implied by other fields.
    var guesses: [Role] = []

    /// Whole seconds, since a nested receipt gives the same moment as its response more coarsely.
    private var second: Int64 { (asOf?.milliseconds ?? 0) / 1000 }
    private var isBelievable: Bool { transaction.signature.isBelievable }

    private var rank: (Int, Int64, Int, Int) { (isBelievable ? 1 : 0, second, -depth, transaction.data.count) }

    static func merged(_ mentions: [Mention]) -> Transaction? {
        guard mentions.count > 1 else { return mentions.first?.transaction }
        let ranked = mentions.sorted { $0.rank > $1.rank }
        guard var leader = ranked.first else { return nil }
        for other in ranked.dropFirst() where leader.transaction.mayTake(from: other.transaction) {
            for (role, datum) in other.transaction.data {
                // A refund that a newer mention lacks was reversed.
                if other.second < leader.second, role == .revocationDate || role == .revocationReason { continue }
                let isBetter = leader.guesses.contains(role) && !other.guesses.contains(role)
                guard leader.transaction.data[role] == nil || isBetter else { continue }
                leader.transaction.data[role] = datum
                leader.guesses.removeAll { $0 == role }
            }
        }
        return leader.transaction
    }
}

/// A record's renewal states, by the subscription that each belongs to.
private struct Renewals {
    private enum Subject: Hashable {
        case subscription(String)
        /// Responses of 2017 name only the product.
        case product(String)
        /// A response in the iOS 6 style is about one subscription, and does not name it.
        case any
    }

    private let states: [Subject: Transaction]

    init(_ mentions: [Mention]) {
        let bySubject = Dictionary(grouping: mentions) { mention -> Subject in
            mention.transaction.text(.originalTransactionID).map(Subject.subscription)
                ?? mention.transaction.text(.productID).map(Subject.product) ?? .any
        }
        states = bySubject.compactMapValues(Mention.merged)
    }

    func state(of purchase: Transaction) -> [(role: Role, datum: Transaction.Datum)] {
        guard !states.isEmpty, purchase.data[.expiresDate] != nil else { return [] }
        let isSoleKind = states.count == 1
        let subjects: [Subject?] = [
            purchase.text(.originalTransactionID).map(Subject.subscription),
            purchase.text(.productID).map(Subject.product), isSoleKind ? .any : nil,
        ]
        guard let state = subjects.lazy.compactMap({ $0.flatMap { states[$0] } }).first,
            purchase.mayTake(from: state)
        else { return [] }
        return state.data.filter(\.role.isOfRenewal)
    }
}

extension Transaction {
    /// The order and the start that its document gives are those of the item that it will replace.
    fileprivate mutating func markAsUngranted() {
        data[.paymentState] = .text(PaymentState.pending.rawValue)
        data[.transactionID] = nil
        data[.purchaseDate] = nil
    }

    /// Its signature must stay true of all its fields. Anybody can put plain JSON beside a signed document.
    fileprivate func mayTake(from other: Transaction) -> Bool {
        signature == .valid ? other.signature == .valid : signature.isBelievable == other.signature.isBelievable
    }
}
