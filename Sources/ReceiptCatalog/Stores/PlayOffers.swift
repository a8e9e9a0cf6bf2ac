import Foundation
import ReceiptConfig
import ReceiptWire

/// The pages of the Play Developer API's lists of subscription offers.
struct PlayOffers {
    /// By `id:base-plan`. An offer that cannot be read is nil.
    private var active: [String: [[Offer]?]] = [:]
    private var hasEnd: Bool = false

    /// Whether the list is that of the whole app, so that a base plan that it does not name has no offer.
    var isOfWholeApp: Bool = false

    /// Returns false if the document is no such list.
    mutating func read(_ page: Tree) throws(TreeError) -> Bool {
        guard page["subscriptionOffers"] != nil else { return false }
        hasEnd = hasEnd || page["nextPageToken"]?.text?.nonEmpty == nil
        for entry in page.list("subscriptionOffers") {
            let plan = try entry.required("productId").string() + ":" + entry.required("basePlanId").string()
            active[plan, default: []] += entry["state"]?.text == "ACTIVE" ? [try Self.offers(entry)] : []
        }
        return true
    }

    /// Empty if the lists do not tell.
    func offers(of plan: Product) -> [Offer.Kind: [Offer]] {
        let listed = hasEnd || isOfWholeApp ? active[plan.name] : nil
        guard plan.basePlan != nil, let offers = (listed ?? (isOfWholeApp ? [] : nil))?.allMapped(\.self)?.joined()
        else {
            return [:]
        }
        return Dictionary(grouping: offers, by: \.kind).merging(
            [.introductory: [], .promotional: []], uniquingKeysWith: +)
    }

    /// One for each kind of terms that its regions have. Nil if it cannot be read.
    private static func offers(_ entry: Tree) throws(TreeError) -> [Offer]? {
        let kind: Offer.Kind = entry["targeting"]?["acquisitionRule"] == nil ? .promotional : .introductory
        let phases = entry.list("phases").map { phase in
            let regions = phase.list("regionalConfigs").map { ($0["regionCode"]?.text ?? "", $0) }
            return (entry: phase, regions: Dictionary(regions) { first, _ in first })
        }
        let closed = entry.list("regionalConfigs").filter { $0.flag("newSubscriberAvailability") != true }
        guard let regions = phases.first?.regions.keys.nonEmpty else { return nil }
        let open = Set(regions).subtracting(closed.compactMap { $0["regionCode"]?.text })
        let regional = try open.sorted().map { region throws(TreeError) -> Offer? in
            let read = try phases.map { phase throws(TreeError) in
                try Self.phase(phase.entry, in: phase.regions[region])
            }
            guard let read = read.allMapped(\.self) else { return nil }
            var offer = Offer(kind, id: entry["offerId"]?.text, phases: read)
            offer.territories = [region]
            return offer
        }
        return regional.allMapped(\.self)?.joiningTerritories
    }

    private static func phase(_ entry: Tree, in region: Tree?) throws(TreeError) -> Offer.Phase? {
        guard let period = try entry.period("duration"), let region else { return nil }
        var phase = Offer.Phase(
            period: period, count: entry.recurrences("recurrenceCount"), isFree: region["free"] != nil,
            price: try Price(inPlayRegion: region))
        phase.shareOff = region["relativeDiscount"]?.text.flatMap { Decimal(plain: $0) }
        phase.amountOff = try Price(inPlayRegion: region, at: "absoluteDiscount")
        return phase
    }
}

extension Price {
    /// Nil if the region's entry states none.
    init?(inPlayRegion region: Tree, at key: String = "price") throws(TreeError) {
        guard let code = region["regionCode"]?.text, let money = region[key] else { return nil }
        let units = try money.optional("units", expecting: "a whole number") { Decimal(plain: $0) }
        let nanos = try money.optional("nanos", expecting: "a whole number") { Decimal(plain: $0, exponent: -9) }
        self.init((units ?? 0) + (nanos ?? 0), currency: money["currencyCode"]?.text, territory: code)
    }
}
