import ReceiptAnalysis
import ReceiptReports

extension Option {
    fileprivate static let seen: Option = Option(
        "seen", .path("PATH"), repeatable: true, help: "Purchases: dumps, profiles or a history (default --history)")
}

extension Command {
    static let catalogCheck: Command = Command(
        name: "catalog check", operands: "", operandCount: 0...0,
        summary: "Compare what the store sells with what the server knows and what customers bought",
        examples: [
            (
                "receiptwatch catalog check --store app-store.json --server products.yml --seen history.db",
                "The nightly check"
            ),
            (
                "psql --csv -c 'TABLE products' | receiptwatch catalog check --store Products.storekit --server -",
                "Straight from a table"
            ),
        ],
        ownOptions: CatalogInput.options + [.seen, .history, .maxAge] + ReportOutput.options + Option.reading
    ) { settings in
        guard let catalogs = try settings.catalogs() else { throw Failure("catalog check needs --store and --server") }
        var analysis = try settings.analysis()
        let output = try ReportOutput(settings, for: &analysis)
        var request = CatalogRequest(catalogs: catalogs)
        request.purchases = try settings.traffic(namedBy: .seen)
        return try output.deliver(analysis.report(for: request))
    }

    static let catalogShow: Command = Command(
        name: "catalog show", operands: "PATH…", operandCount: 1...Int.max,
        summary: "List the products of a store's or a server's catalog, as they are understood",
        examples: [
            ("receiptwatch catalog show Products.storekit", "As a table"),
            ("receiptwatch catalog show products.csv --format json", "With every field"),
            (
                "receiptwatch catalog show server/ --store Products.storekit",
                "The ids in source code, and where they are"
            ),
        ],
        ownOptions: [.store, .listFormat, .output]
    ) { settings in
        let catalog = try CatalogInput.eitherSide(at: settings.operands, settings: settings)
        let listing = CatalogListing(catalog: catalog)
        let status = try settings.write(lines: listing.lines, orJSON: listing.json)
        guard catalog.products.isEmpty, catalog.doubts.isEmpty else { return status }
        throw Failure("\(settings.operands[0]): it holds no products\(listing.adviceOnNoProducts)")
    }
}
