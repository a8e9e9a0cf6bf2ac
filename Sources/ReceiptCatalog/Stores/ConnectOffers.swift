import Foundation
import ReceiptConfig
import ReceiptWire

extension Offer.Kind {
    /// The last step of the path at which App Store Connect lists a subscription's offers of this kind.
    package var connectListName: String {
        switch self {
        case .introductory: "introductoryOffers"
        case .promotional: "promotionalOffers"
        case .winBack: "winBackOffers"
        }
    }
}

extension Offer {
    /// The offers in the pages of one list of App Store Connect. Nil if one cannot be read. Instalment plans are
    /// left out.
    package static func all(_ kind: Kind, inConnectPages pages: [Tree]) -> [Offer]? {
        let included = IncludedResources(in: pages)
        let rows = pages.flatMap { $0.list("data") }.filter {
            $0["attributes"]?["targetSubscriptionPlanType"]?.text != "MONTHLY"
        }
        return rows.allMapped { Offer(kind, resource: $0, included: included) }?.joiningTerritories
    }

    private init?(_ kind: Kind, resource: Tree, included: IncludedResources) {
        guard let attributes = resource["attributes"], let mode = attributes["offerMode"]?.text,
            let period = attributes["duration"]?.text.flatMap(Period.init)
        else { return nil }
        let phase = Phase(
            period: period, count: attributes.recurrences(kind == .winBack ? "periodCount" : "numberOfPeriods"),
            isFree: mode == "FREE_TRIAL", price: included.price(of: resource, point: "subscriptionPricePoint"))
        self.init(kind, id: (attributes["offerCode"] ?? attributes["offerId"])?.text, phases: [phase])
        territories = resource.related("territory").map { [$0] }
        firstDay = attributes.day("startDate")
        lastDay = attributes.day("endDate")
    }
}

/// The price points and territories that come beside a list of App Store Connect.
package struct IncludedResources {
    /// By type and id.
    private let attributes: [[String?]: Tree]

    package init(in pages: [Tree]) {
        let pairs = pages.flatMap { $0.list("included") }.compactMap { resource in
            resource["attributes"].map { ([resource["type"]?.text, resource["id"]?.text], $0) }
        }
        attributes = Dictionary(pairs) { first, _ in first }
    }

    /// A resource has no amount of its own: that is in the price point that it is related to.
    package func price(of resource: Tree, point: String) -> Price? {
        guard let territory = resource.related("territory"),
            let text = attributes[[point + "s", resource.related(point)]]?["customerPrice"]?.text,
            let amount = Decimal(plain: text)
        else { return nil }
        return Price(amount, currency: attributes[["territories", territory]]?["currency"]?.text, territory: territory)
    }
}
