import ReceiptWire

package enum Store: String, CaseIterable, Comparable, Sendable, JSONConvertible {
    case apple, google

    package static func < (left: Store, right: Store) -> Bool { left.rawValue < right.rawValue }

    var title: String { self == .apple ? "the App Store" : "Google Play" }
}

package enum ProductType: String, Sendable, JSONConvertible {
    case consumable
    case nonConsumable = "non_consumable"
    case nonRenewing = "non_renewing"
    case autoRenewable = "auto_renewable"
    /// Consumable or not. Google Play does not know.
    case oneTime = "one_time"
    /// Renewing or not.
    case subscription

    private var readings: Set<ProductType> {
        switch self {
        case .oneTime: [.consumable, .nonConsumable, .nonRenewing]
        case .subscription: [.autoRenewable, .nonRenewing]
        default: [self]
        }
    }

    func mayBe(_ other: ProductType) -> Bool { !readings.isDisjoint(with: other.readings) }

    /// Whether being this type proves being the other.
    func implies(_ other: ProductType) -> Bool { readings.isSubset(of: other.readings) }
}

/// One product, or one base plan of it, as one source tells it. Nil is what the source does not say.
package struct Product: Sendable {
    enum Sale: String, Sendable, JSONConvertible {
        case onSale = "on_sale"
        /// Drafted, in review or rejected.
        case pending
        case removed
    }

    /// Exactly as written.
    package var id: String
    package let origin: Locator
    package var store: Store?
    var basePlan: String?
    package var type: ProductType?
    package var period: Period?
    /// The group's id where the source has one, and otherwise its name.
    package var group: String?
    var groupName: String?
    /// 1 is the highest.
    package var level: Int?
    package var price: Price?
    /// By territory.
    package var prices: [String: Price]?
    /// Where it is available.
    package var territories: Set<String>?
    var isFamilyShareable: Bool?
    /// A kind is missing if the source does not list its offers.
    package var offers: [Offer.Kind: [Offer]] = [:]
    /// What the source says in words that mean nothing here, by field.
    var unreadValues: [String: String] = [:]

    var sale: Sale?
    /// The store's own word for its state.
    package var state: String?
    /// What the store needs, and reports as not set.
    var unset: [String] = []
    /// Whether apps on Play's older billing calls can see it.
    var isLegacyCompatible: Bool?
    /// Unity's ids for single stores, which take the place of `id` there.
    var storeIDs: [Store: String] = [:]
    /// The id under which Unity lists it, where `id` is that of one store.
    package private(set) var unityID: String?

    package var isRetired: Bool = false
    /// What the server grants for it.
    var entitlement: String?
    var trial: Trial?
    /// The app that a server's row is for, as the server names it.
    var app: String?
    /// Whether a server's row is of a staging or test environment.
    var isForTesting: Bool = false

    package init(id: String, origin: Locator) {
        self.id = id
        self.origin = origin
    }

    /// `id`, or `id:base-plan`.
    package var name: String { id + (basePlan.map { ":" + $0 } ?? "") }

    /// Whether the two can be the same product. One that names no store or plan is of any.
    func matches(_ other: Product) -> Bool {
        let storesAgree = store == nil || other.store == nil || store == other.store
        let plansAgree = basePlan == nil || other.basePlan == nil || basePlan == other.basePlan
        return id == other.id && storesAgree && plansAgree
    }

    /// A copy for each store, if its id differs between them.
    package var perStore: [Product] {
        guard storeIDs.values.contains(where: { $0 != id }) else { return [self] }
        return Store.allCases.map { store in
            var product = self
            product.store = store
            product.id = storeIDs[store] ?? id
            product.unityID = product.id == id ? nil : id
            return product
        }
    }

    /// Sets the type from the source's word for it. One that `meaning` does not know is listed as not checked.
    mutating func readType(_ word: String?, meaning: (String) -> ProductType?) {
        type = word.flatMap(meaning)
        unreadValues["type"] = type == nil ? word : nil
    }

    /// The lengths of the free trials that new subscribers get, or else what the server promises.
    package var trialSummary: String? {
        let lengths = offers[.introductory].map { Set($0.compactMap(\.freeLength?.description)).sorted() }
        return lengths.map { $0.nonEmpty?.listed("or") ?? Trial.none.description } ?? trial?.description
    }

    /// "auto_renewable, P1M, 4.99 USD, trial P1W"
    package var summary: String {
        let facts = [
            type?.rawValue, period?.description, price?.description,
            trialSummary.flatMap { $0 == Trial.none.description ? nil : "trial \($0)" },
            sale == .onSale ? nil : state, isRetired ? "retired" : nil,
        ]
        return facts.compactMap(\.self).nonEmpty?.joined(separator: ", ") ?? "listed"
    }
}
