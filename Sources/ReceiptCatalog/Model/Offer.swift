import Foundation
import ReceiptWire

/// A free trial or a discount on a subscription.
package struct Offer: Sendable {
    package enum Kind: String, CaseIterable, Sendable, JSONConvertible {
        /// For new subscribers. On Google Play, an offer with an acquisition rule.
        case introductory
        /// For those whom the app chooses. On Google Play, any other offer.
        case promotional
        case winBack = "win_back"

        var title: String { rawValue.replacing("_", with: "-") + " offer" }
    }

    /// A stretch of time at one price. Apple's offers have one, and Google's one or two.
    struct Phase: Sendable {
        let period: Period
        /// How often the period recurs.
        let count: Int
        let isFree: Bool
        /// What each period costs, in one of the offer's territories. Nil if it is free, or the source does not say.
        var price: Price?
        /// Google may state what is taken off the regular price instead.
        var shareOff: Decimal?
        var amountOff: Price?

        init(period: Period, count: Int, isFree: Bool, price: Price? = nil) {
            self.period = period
            self.count = count
            self.isFree = isFree
            self.price = isFree ? nil : price
        }

        var length: Period { period.repeated(count) }
    }

    let kind: Kind
    /// Apple's introductory offers have none.
    var id: String?
    var phases: [Phase]
    var territories: Set<String>?
    var firstDay: Day?
    var lastDay: Day?

    init(_ kind: Kind, id: String? = nil, phases: [Phase]) {
        self.kind = kind
        self.id = id
        self.phases = phases
    }

    var freeLength: Period? { phases.first(where: \.isFree)?.length }

    func isRunning(on day: Day) -> Bool { (firstDay ?? day) <= day && day <= (lastDay ?? day) }

    /// "P1W free, then 3 × P1M at 0.99 USD"
    var terms: String { phases.map(\.terms).joined(separator: ", then ") }

    /// Whether a customer gets the same. A price that only one of the two states is no difference.
    func hasSameTerms(as other: Offer) -> Bool {
        phases.count == other.phases.count && zip(phases, other.phases).allSatisfy { $0.hasSameTerms(as: $1) }
    }
}

extension Offer.Phase {
    fileprivate var terms: String {
        guard !isFree else { return "\(length) free" }
        let reduction = shareOff.map { "\($0 * 100)% off" } ?? amountOff.map { "\($0) off" }
        let cost = "at " + (price?.description ?? reduction ?? "a discount")
        return "\(count == 1 ? "" : "\(count) × ")\(period) \(cost)"
    }

    fileprivate func hasSameTerms(as other: Offer.Phase) -> Bool {
        guard isFree == other.isFree, length.isSame(as: other.length) else { return false }
        guard !isFree else { return true }
        func agree(_ own: Price?, _ other: Price?) -> Bool {
            guard let own, let other, own.territory == other.territory else { return true }
            return own.amount == other.amount
        }
        return count == other.count && shareOff == other.shareOff && (amountOff == nil) == (other.amountOff == nil)
            && agree(price, other.price) && agree(amountOff, other.amountOff)
    }
}

extension [Offer] {
    /// The stores state an offer for each territory. Those that differ only in price become one, with
    /// the price of the United States or else of the first territory.
    var joiningTerritories: [Offer] {
        let alike = Dictionary(grouping: self) { offer in
            let phases = offer.phases.map {
                "\($0.isFree) \($0.count) \($0.period) \($0.shareOff == nil) \($0.amountOff == nil)"
            }
            return (phases + [offer.id, offer.firstDay?.description, offer.lastDay?.description].map { $0 ?? "" })
                .joined(separator: " ")
        }
        return alike.sorted { $0.key < $1.key }.map { _, offers in
            let byTerritory = Dictionary(offers.map { ($0.territories?.min() ?? "", $0) }) { first, _ in first }
            var joined = byTerritory.representative ?? offers[0]
            joined.territories = Set(offers.flatMap { $0.territories ?? [] }).nonEmpty
            return joined
        }
    }
}

/// The free trial that a server promises.
enum Trial: Sendable, CustomStringConvertible {
    case none
    case ofAnyLength
    case lasting(Period)

    init?(spelled text: String) {
        if let period = Period(text) {
            self = period.isEmpty ? .none : .lasting(period)
        } else if let isOffered = text.folded == "none" ? false : Bool(spelled: text) {
            self = isOffered ? .ofAnyLength : .none
        } else {
            return nil
        }
    }

    var description: String {
        switch self {
        case .none: "none"
        case .ofAnyLength: "of any length"
        case .lasting(let period): period.description
        }
    }
}
