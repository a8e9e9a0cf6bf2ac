import ReceiptConfig
import ReceiptWire

/// Responses of the App Store Connect API, in any number and order.
package struct ConnectReader {
    /// How much of one paged list has been seen.
    private struct Listing {
        var ids: Set<String> = []
        var total: Int?
        var hasEnd: Bool = false
        var pages: [Tree] = []

        var isComplete: Bool { total.map { ids.count >= $0 } ?? hasEnd }

        mutating func add(_ page: Tree, isLast: Bool) {
            ids.formUnion(page.list("data").compactMap { $0["id"]?.text })
            total = page["meta"]?["paging"]?["total"]?.text.flatMap { Int($0) } ?? total
            hasEnd = hasEnd || isLast
            pages.append(page)
        }
    }

    private static let types: [String: ProductType] = [
        "CONSUMABLE": .consumable, "NON_CONSUMABLE": .nonConsumable, "NON_RENEWING_SUBSCRIPTION": .nonRenewing,
        "AUTOMATICALLY_RENEWABLE_SUBSCRIPTION": .autoRenewable,
    ]
    /// An included relationship stops here without saying so.
    private static let mostIncluded: Int = 50

    /// By Apple's resource id, which is not the product id.
    private var products: [String: Product] = [:]
    private var oneTimeProducts: Listing?
    private var groups: Listing?
    private var groupNames: [String: String] = [:]
    private var members: [String: Listing] = [:]
    /// By the resource id of their subscription.
    private var offers: [String: [Offer.Kind: Listing]] = [:]

    package init() {}

    package var resources: [(id: String, product: Product)] {
        let groupOfMember = members.reduce(into: [String: String]()) { for id in $1.value.ids { $0[id] = $1.key } }
        let resources = products.map { id, read in
            var product = read
            product.group = product.group ?? groupOfMember[id]?.nonEmpty
            product.groupName = product.group.flatMap { groupNames[$0] }
            for (kind, listing) in offers[id] ?? [:] where listing.isComplete {
                product.offers[kind] = Offer.all(kind, inConnectPages: listing.pages)
            }
            return (id: id, product: product)
        }
        return resources.sorted { ($0.product.id, $0.id) < ($1.product.id, $1.id) }
    }

    var catalog: Catalog {
        var catalog = Catalog()
        catalog.products = resources.map(\.product)
        // Without the list of groups, there may always be another.
        let hasAllSubscriptions =
            groups?.isComplete == true && groups?.ids.allSatisfy { members[$0]?.isComplete == true } == true
        if hasAllSubscriptions { catalog.complete.insert(Catalog.ProductList(store: .apple, holdsSubscriptions: true)) }
        if oneTimeProducts?.isComplete == true {
            catalog.complete.insert(Catalog.ProductList(store: .apple, holdsSubscriptions: false))
        }
        return catalog
    }

    /// Returns false if the document is not of this API.
    package mutating func read(_ response: Tree, at path: String) throws(TreeError) -> Bool {
        let data = response.list("data")
        guard response["data"] != nil, data.allSatisfy({ $0["type"] != nil }),
            response["links"] != nil || data.first?["attributes"] != nil
        else { return false }
        for resource in data + response.list("included") { try add(resource, at: path) }
        guard case .list = response["data"]?.content else { return true }

        let address = response["links"]?["self"]?.text ?? ""
        let steps = address.prefix { $0 != "?" }.split(separator: "/").map(String.init)
        let isLast = response["links"]?["next"]?.text == nil
        guard !address.contains("filter") else { return true }
        if let kind = Offer.Kind.allCases.first(where: { $0.connectListName == steps.last }) {
            offers[steps.dropLast().last ?? "", default: [:]][kind, default: Listing()].add(response, isLast: isLast)
        }
        switch data.first?["type"]?.text ?? steps.last {
        case "inAppPurchases", "inAppPurchasesV2":
            oneTimeProducts = adding(response, to: oneTimeProducts, isLast: isLast)
        case "subscriptionGroups": groups = adding(response, to: groups, isLast: isLast)
        case "subscriptions": members[steps.dropLast().last ?? "", default: Listing()].add(response, isLast: isLast)
        default: break
        }
        return true
    }

    private func adding(_ page: Tree, to listing: Listing?, isLast: Bool) -> Listing {
        var listing = listing ?? Listing()
        listing.add(page, isLast: isLast)
        return listing
    }

    private mutating func add(_ resource: Tree, at path: String) throws(TreeError) {
        guard let id = resource["id"]?.text, let type = resource["type"]?.text else { return }
        if type == "subscriptionGroups" {
            groupNames[id] = resource["attributes"]?["referenceName"]?.text ?? groupNames[id]
            guard let related = resource["relationships"]?["subscriptions"], related["data"] != nil else { return }
            return members[id, default: Listing()].add(related, isLast: related.list("data").count < Self.mostIncluded)
        }
        guard type == "inAppPurchases" || type == "subscriptions", let attributes = resource["attributes"],
            attributes["productId"] != nil
        else { return }
        var product = try Product(idAt: "productId", of: attributes, in: path, store: .apple)
        product.readType(attributes["inAppPurchaseType"]?.text) { Self.types[$0] }
        if type == "subscriptions" { product.type = .autoRenewable }
        product.period = attributes["subscriptionPeriod"]?.text.flatMap(Period.init)
        product.level = attributes["groupLevel"]?.text.flatMap { Int($0) }
        product.group = resource.related("group")
        product.isFamilyShareable = attributes.flag("familySharable")
        product.state = attributes["state"]?.text
        product.sale = product.state.flatMap(Product.Sale.init(appleState:))
        product.unset = ["subscriptionPeriod", "groupLevel"].filter { attributes[$0]?.isNull == true }
        products[id] = product
    }
}

extension Product.Sale {
    /// Nil for a state that is not known, and for one in which a product may or may not still sell.
    init?(appleState state: String) {
        let pending = [
            "MISSING_", "WAITING_", "READY_TO_SUBMIT", "IN_REVIEW", "PENDING_", "PROCESSING_", "REJECTED", "CREATED",
            "PREPARE_",
        ]
        switch state {
        case "APPROVED", "READY_FOR_SALE": self = .onSale
        case "DEVELOPER_REMOVED_FROM_SALE", "REMOVED_FROM_SALE", "DELETED": self = .removed
        case _ where pending.contains(where: state.hasPrefix): self = .pending
        default: return nil
        }
    }
}
