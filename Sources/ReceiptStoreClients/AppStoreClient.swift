import Foundation
import ReceiptCatalog
import ReceiptConfig
import ReceiptTrust
import ReceiptWire

/// Pulls an app's catalog from the App Store Connect API.
///
/// Each list comes from its own endpoint, since an included one stops at 50 without saying so.
package struct AppStoreClient {
    package static let usualOrigin: String = "https://api.appstoreconnect.apple.com"

    /// These take several requests for each product, out of about 3,500 an hour.
    package var wantsPrices: Bool = false
    package var wantsTerritories: Bool = false

    private let session: Session
    private let environment: PullEnvironment
    private let today: Day

    private static let secondsBetweenProgress: Int = 30

    /// An individual's key has no issuer.
    package init(key file: Bytes, keyID: String, issuer: String?, origin: Origin, in environment: PullEnvironment)
        throws
    {
        guard let key = SigningKey(pem: file), key.algorithm == .p256 else {
            throw PullError("the key is not a .p8 file of App Store Connect")
        }
        self.environment = environment
        today = environment.now().day
        session = Session(origin, in: environment) { now in
            let seconds = now.milliseconds / 1000
            let claims = JSON(omittingNil: [
                "iss": issuer, "sub": issuer == nil ? "user" : nil, "aud": "appstoreconnect-v1",
                "iat": seconds - Session.clockTolerance,
                "exp": seconds + 600,
            ])
            return (try key.token(keyID: keyID, claims: claims), 600)
        }
    }

    package func catalog(of bundleID: String) throws -> Catalog {
        let apps = try resources("/v1/apps", "filter[bundleId]=\(bundleID.urlEncoded)")
        guard let app = apps.first(where: { $0["attributes"]?["bundleId"]?.text == bundleID })?.resourceID else {
            throw PullError(
                "this key sees no app with the bundle id \(bundleID); check --app and the key's team"
            )
        }
        // Only these fields are asked for, since review notes can hold passwords.
        var lists = try pages(
            "/v1/apps/\(app)/inAppPurchasesV2",
            "fields[inAppPurchases]=productId,inAppPurchaseType,state,familySharable")
        let groups = try pages("/v1/apps/\(app)/subscriptionGroups", "fields[subscriptionGroups]=referenceName")
        for group in groups.flatMap({ $0["data"]?.items ?? [] }).compactMap(\.resourceID) {
            lists += try pages(
                "/v1/subscriptionGroups/\(group)/subscriptions",
                "fields[subscriptions]=productId,state,familySharable,subscriptionPeriod,groupLevel")
        }
        var reader = ConnectReader()
        for page in groups + lists { _ = try reader.read(page, at: "App Store Connect") }
        let resources = reader.resources
        guard resources.count == Set(lists.flatMap { $0["data"]?.items ?? [] }.map(\.resourceID)).count else {
            throw PullError.oddReply("some products came without a product id")
        }

        var catalog = Catalog(allOf: .apple)
        if wantsTerritories { catalog.appTerritories = try territories(ofApp: app) }
        var lastTold = environment.now()
        for (id, product) in resources {
            catalog.products.append(try addingDetails(to: product, id: id.urlEncoded))
            guard lastTold.adding(seconds: Self.secondsBetweenProgress) <= environment.now() else { continue }
            environment.tell("pulled \(catalog.products.count.grouped) of \(resources.count.counting("product"))")
            lastTold = environment.now()
        }
        return catalog
    }

    private func addingDetails(to listed: Product, id: String) throws -> Product {
        var product = listed
        let isSubscription = product.type == .autoRenewable
        for kind in Offer.Kind.allCases where isSubscription { product.offers[kind] = try offers(kind, of: id) }
        if wantsPrices {
            product.prices = try prices(of: id, isSubscription: isSubscription)
            product.price = product.prices?.representative
        }
        if wantsTerritories { product.territories = try territories(of: id, isSubscription: isSubscription) }
        return product
    }

    /// Nil if the key may not see them. The products are still worth having.
    private func offers(_ kind: Offer.Kind, of id: String) throws -> [Offer]? {
        let query = kind == .introductory ? "include=subscriptionPricePoint,territory" : nil
        let pages = try unlessAnswered(with: [403, 404]) {
            try self.pages("/v1/subscriptions/\(id)/\(kind.connectListName)", query)
        }
        return pages.flatMap { Offer.all(kind, inConnectPages: $0) }
    }

    private func pages(_ path: String, _ query: String? = nil) throws -> [Tree] {
        let parameters = (query.map { $0 + "&" } ?? "").replacingOccurrences(of: "[", with: "%5B").replacingOccurrences(
            of: "]", with: "%5D")
        let pages = try session.pages(from: "\(path)?\(parameters)limit=200") { $0["links"]?["next"]?.text }
        guard pages.allSatisfy({ $0["data"] != nil }) else {
            throw PullError.oddReply("GET \(path): the reply has no data")
        }
        let read = Set(pages.flatMap { $0["data"]?.items ?? [] }.map(\.resourceID)).count
        if let total = pages.last?["meta"]?["paging"]?["total"]?.text.flatMap({ Int($0) }), total != read {
            throw PullError(
                "GET \(path): the pages hold \(read) rows of \(total); pull again, as the list may have changed"
            )
        }
        return pages
    }

    private func resources(_ path: String, _ query: String? = nil) throws -> [Tree] {
        try pages(path, query).flatMap { $0["data"]?.items ?? [] }
    }

    /// Nil for something that is not set yet, which is answered with 404.
    private func id(ofSingle path: String) throws -> String? {
        try unlessAnswered(with: [404]) { try session.get(path)["data"]?.resourceID }
    }

    private func territories(ofApp app: String) throws -> Set<String>? {
        try id(ofSingle: "/v1/apps/\(app)/appAvailabilityV2").map { id in
            let rows = try resources("/v2/appAvailabilities/\(id)/territoryAvailabilities", "include=territory")
            return Set(
                rows.filter { $0["attributes"]?["available"]?.text == "true" }.compactMap { $0.related("territory") })
        }
    }

    private func territories(of id: String, isSubscription: Bool) throws -> Set<String> {
        let holders =
            isSubscription
            ? try resources("/v1/subscriptions/\(id)/planAvailabilities").compactMap(\.resourceID).map {
                "subscriptionPlanAvailabilities/\($0)"
            }
            : try self.id(ofSingle: "/v2/inAppPurchases/\(id)/inAppPurchaseAvailability").map {
                ["inAppPurchaseAvailabilities/\($0)"]
            } ?? []
        return Set(
            try holders.flatMap { try resources("/v1/\($0)/availableTerritories") }.compactMap { $0["id"]?.text })
    }

    private func prices(of id: String, isSubscription: Bool) throws -> [String: Price] {
        let point = isSubscription ? "subscriptionPricePoint" : "inAppPurchasePricePoint"
        let paths =
            isSubscription
            ? ["/v1/subscriptions/\(id)/prices"]
            : try self.id(ofSingle: "/v2/inAppPurchases/\(id)/iapPriceSchedule").map { schedule in
                ["manualPrices", "automaticPrices"].map { "/v1/inAppPurchasePriceSchedules/\(schedule)/\($0)" }
            } ?? []
        let rows = try paths.flatMap { try pages($0, "include=\(point),territory") }.flatMap {
            try PriceRow.all(in: $0, point: point)
        }
        return Dictionary(grouping: rows, by: \.territory).compactMapValues {
            PriceRow.current(among: $0, today: today)
        }
    }
}

extension Tree {
    /// Ready for a path.
    fileprivate var resourceID: String? { self["id"]?.text?.urlEncoded }
}
