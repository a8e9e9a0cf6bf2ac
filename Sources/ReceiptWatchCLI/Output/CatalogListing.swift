import ReceiptCatalog
import ReceiptReports
import ReceiptWire

/// What `catalog show` prints.
struct CatalogListing {
    let catalog: Catalog

    /// A Unity product has a row for each store if their ids differ.
    var lines: [String] {
        let rows = catalog.products.flatMap(\.perStore).map { product in
            [
                product.name, product.store?.rawValue, product.type?.rawValue, product.period?.description,
                product.group, product.price?.description, product.isRetired ? "retired" : product.state,
                product.trialSummary, product.origin.description + (product.unityID.map { ", as \($0)" } ?? ""),
            ].map { $0 ?? "-" }
        }
        let heading = ["id", "store", "type", "period", "group", "price", "state", "trial", "where"]
        let remarks =
            catalog.sources.filter(\.wasSearched).map { "\($0.path): \($0.format)" }
            + catalog.doubts.map { "Could not judge \($0)." } + catalog.leftOut.map { "Not checked: \($0)." }
        return TextTable(heading: heading, rows: rows).lines + (remarks.isEmpty ? [] : [""] + remarks.map(\.printable))
    }

    var json: JSON {
        [
            "products": catalog.products.map { $0.json.overlaid(with: $0.origin.json) },
            "could_not_judge": catalog.doubts, "not_checked": catalog.leftOut,
            "catalogs": catalog.sources.map { ["source": $0.path, "layout": $0.format] as JSON },
        ]
    }

    var adviceOnNoProducts: String {
        catalog.sources.contains(where: \.wasSearched)
            ? " that can be told by their looks; --store gives ids to search for" : ""
    }
}
