import Foundation
import ReceiptConfig
import ReceiptWire

/// What `catalog pull` writes, as `docs/stored-files.md` describes it.
package enum Snapshot {
    private static let formatVersion: Int = 1

    package static func isSnapshot(_ text: Bytes) -> Bool { text.prefix(64).contains("\"catalog_version\"") }

    package static func json(of catalog: Catalog, store: Store, app: String, pulled: Instant) -> JSON {
        JSON(omittingNil: [
            "catalog_version": formatVersion, "store": store, "app": app, "pulled": pulled.toTheSecond,
            "territories": catalog.appTerritories?.sorted(), "products": catalog.products.sorted { $0.name < $1.name },
        ])
    }

    static func catalog(in file: Tree, at path: String) throws(TreeError) -> Catalog? {
        guard let version = file["catalog_version"] else { return nil }
        guard try version.count() <= formatVersion else {
            throw version.error("this release reads snapshots up to format \(formatVersion); upgrade receiptwatch")
        }
        let store = try file.required("store").parsed(expecting: "a store", Store.init(rawValue:))
        let pulled = try file.required("pulled").parsed(expecting: "a time") {
            $0.utf8Bytes.withSpan(DateText.init)?.instant
        }
        var catalog = Catalog(allOf: store)
        catalog.sources = [
            Catalog.Source(path: path, format: "snapshot of \(pulled.day)", taken: pulled.day, isSnapshot: true)
        ]
        catalog.apps = [try file.required("app").string()]
        catalog.appTerritories = file.names("territories")
        catalog.products = try file.list("products").map { entry throws(TreeError) in
            try product(entry, at: path, store: store)
        }
        return catalog
    }

    private static func product(_ entry: Tree, at path: String, store: Store) throws(TreeError) -> Product {
        var product = try Product(idAt: "id", of: entry, in: path, store: store)
        product.basePlan = entry["base_plan"]?.text
        product.state = entry["state"]?.text
        product.group = entry["group"]?.text
        product.groupName = entry["group_name"]?.text
        product.type = try entry.optional("type", expecting: "a type", ProductType.init(rawValue:))
        product.period = try entry.period("period")
        product.level = try entry.optional("level", expecting: "a number") { Int($0) }
        product.sale = try entry.optional(
            "sale", expecting: "on_sale, pending or removed", Product.Sale.init(rawValue:))
        product.isFamilyShareable = entry.flag("family_shareable")
        product.isLegacyCompatible = entry.flag("legacy_compatible")
        product.territories = entry.names("territories")
        product.unset = entry.list("unset").compactMap(\.text)
        product.price = try price(entry)
        for kind in Offer.Kind.allCases {
            product.offers[kind] = try entry["offers"]?[kind.rawValue]?.items.map { item throws(TreeError) in
                try offer(kind, item)
            }
        }
        guard let prices = entry["prices"] else { return product }
        product.prices = [:]
        for item in prices.items { product.prices?[try item.required("territory").string()] = try price(item) }
        return product
    }

    private static func offer(_ kind: Offer.Kind, _ entry: Tree) throws(TreeError) -> Offer {
        let phases = try entry.list("phases").map { item throws(TreeError) in
            var phase = Offer.Phase(
                period: try item.required("period").parsed(expecting: "a period such as P1M", Period.init),
                count: item.recurrences("count"), isFree: item.flag("free") == true, price: try price(item))
            phase.shareOff = try item.optional("share_off", expecting: "a share such as 0.5") { Decimal(plain: $0) }
            phase.amountOff = try item["amount_off"].flatMap(price)
            return phase
        }
        var offer = Offer(kind, id: entry["id"]?.text, phases: phases)
        offer.territories = entry.names("territories")
        offer.firstDay = try entry["first_day"]?.day()
        offer.lastDay = try entry["last_day"]?.day()
        return offer
    }

    private static func price(_ entry: Tree) throws(TreeError) -> Price? {
        guard let amount = try entry.optional("price", expecting: "an amount", { Decimal(plain: $0) }) else {
            return nil
        }
        var price = Price(amount, currency: entry["currency"]?.text, territory: entry["territory"]?.text)
        if let change = entry["price_change"] {
            price.change = (
                try change.required("other_price").parsed(expecting: "an amount") { Decimal(plain: $0) },
                try change.required("day").day()
            )
        }
        return price
    }
}

extension Tree {
    fileprivate func names(_ key: String) -> Set<String>? { self[key].map { Set($0.items.compactMap(\.text)) } }
}

extension Product: JSONConvertible {
    package var json: JSON {
        let always: JSON = [
            "id": id, "type": type.orNull, "period": period.orNull, "group": group.orNull, "price": JSON.null,
        ]
        let offerLists = Offer.Kind.allCases.compactMap { kind in
            offers[kind].map { JSON.Member(kind.rawValue, $0.json) }
        }
        let rest = JSON(omittingNil: [
            "store": store, "base_plan": basePlan, "group_name": groupName, "level": level,
            "family_shareable": isFamilyShareable,
            "sale": sale, "state": state, "unset": unset.nonEmpty, "legacy_compatible": isLegacyCompatible,
            "apple_id": storeIDs[.apple], "google_id": storeIDs[.google], "retired": isRetired ? true : nil,
            "entitlement": entitlement, "trial": trial?.description, "offers": offerLists.nonEmpty.map(JSON.object),
            "territories": territories?.sorted(), "prices": prices?.sorted { $0.key < $1.key }.map(\.value.json),
        ])
        return always.overlaid(with: price?.json ?? [:]).overlaid(with: rest)
    }
}

extension Offer: JSONConvertible {
    package var json: JSON {
        let phases = phases.map { phase in
            JSON(omittingNil: [
                "period": phase.period, "count": phase.count, "free": phase.isFree,
                "share_off": phase.shareOff?.description, "amount_off": phase.amountOff?.json,
            ]).overlaid(with: phase.price?.json ?? [:])
        }
        return JSON(omittingNil: [
            "id": id, "phases": phases, "first_day": firstDay, "last_day": lastDay,
            "territories": territories?.sorted(),
        ])
    }
}

extension Price {
    fileprivate var json: JSON {
        JSON(omittingNil: [
            "price": amount.description, "currency": currency, "territory": territory,
            "price_change": change.map { ["day": $0.day, "other_price": $0.amount.description] as JSON },
        ])
    }
}
