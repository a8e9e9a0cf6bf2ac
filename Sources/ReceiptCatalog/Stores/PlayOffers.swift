import Foundation
import ReceiptConfig
import ReceiptWire

/// The pages of the Play Developer API's lists of subscription offers.
struct PlayOffers {
    /// By `id:base-plan`. An offer that cannot be read is nil.
    private var active: [String: [Offer?]] = [:]
    private var hasEnd: Bool = false

    /// Whether the list is that of the whole app, so that a base plan that it does not name has no offer.
    var isOfWholeApp: Bool = false

    /// Returns false if the document is no such list.
    mutating func read(_ page: Tree) throws(TreeError) -> Bool {
        guard page["subscriptionOffers"] != nil else { return false }
        hasEnd = hasEnd || page["nextPageToken"]?.text?.nonEmpty == nil
        for entry in page.list("subscriptionOffers") {
            let plan = try entry.required("productId").string() + ":" + entry.required("basePlanId").string()
            active[plan, default: []] += entry["state"]?.text == "ACTIVE" ? [try Self.offer(entry)] : []
        }
        return true
    }

    /// Empty if the lists do not tell.
    func offers(of plan: Product) -> [Offer.Kind: [Offer]] {
        let listed = hasEnd || isOfWholeApp ? active[plan.name] : nil
        guard plan.basePlan != nil, let offers = (listed ?? (isOfWholeApp ? [] : nil))?.allMapped(\.self) else {
            return [:]
        }
        return Dictionary(grouping: offers, by: \.kind).merging(
            [.introductory: [], .promotional: []], uniquingKeysWith: +)
    }

    private static func offer(_ entry: Tree) throws(TreeError) -> Offer? {
        guard let phases = try entry.list("phases").map(phase).allMapped(\.self)?.nonEmpty else { return nil }
        let kind: Offer.Kind = entry["targeting"]?["acquisitionRule"] == nil ? .promotional : .introductory
        var offer = Offer(kind, id: entry["offerId"]?.text, phases: phases)
        offer.territories = entry["regionalConfigs"].map { regions in
            Set(
                regions.items.filter { $0.flag("newSubscriberAvailability") == true }.compactMap {
                    $0["regionCode"]?.text
                })
        }
        return offer
    }

    private static func phase(_ entry: Tree) throws(TreeError) -> Offer.Phase? {
        let regions = Dictionary(entry.list("regionalConfigs").map { ($0["regionCode"]?.text ?? "", $0) }) { first, _ in
            first
        }
        guard let period = try entry.period("duration"),
            let terms = regions.representative ?? entry["otherRegionsConfig"]
        else { return nil }
        var phase = Offer.Phase(
            period: period, count: entry.recurrences("recurrenceCount"), isFree: terms["free"] != nil,
            price: try Price(inPlayRegion: terms))
        phase.discount = terms["relativeDiscount"]?.text.flatMap { Decimal(plain: $0) }
        return phase
    }
}

extension Price {
    /// Nil if the region's entry states no price.
    init?(inPlayRegion region: Tree) throws(TreeError) {
        guard let code = region["regionCode"]?.text, let money = region["price"] else { return nil }
        let units = try money.optional("units", expecting: "a whole number") { Decimal(plain: $0) }
        let nanos = try money.optional("nanos", expecting: "a whole number") { Decimal(plain: $0, exponent: -9) }
        self.init((units ?? 0) + (nanos ?? 0), currency: money["currencyCode"]?.text, territory: code)
    }
}
