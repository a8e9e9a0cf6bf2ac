import ReceiptCatalog
import ReceiptFindings
import ReceiptProfile
import ReceiptReports
import ReceiptWire

/// The catalogs of one run.
package struct Catalogs {
    let store: Catalog
    let server: Catalog
    /// The store's, as it was earlier. It may be empty.
    let previous: Catalog
    /// For how many days a purchase counts.
    let window: Int

    package init(store: Catalog, server: Catalog, previous: Catalog, window: Int) {
        self.store = store
        self.server = server
        self.previous = previous
        self.window = window
    }

    func windowStart(today: Day) -> Day { today.advanced(by: -window) }
}

/// Asks whether the store, the server and the purchases agree.
package struct CatalogRequest {
    package var catalogs: Catalogs
    package var purchases: Traffic.Input?

    package init(catalogs: Catalogs) { self.catalogs = catalogs }
}

extension Analysis {
    /// What is wrong with the receipts themselves is for scan and drift to say.
    package func report(for request: CatalogRequest) throws -> Report {
        let traffic = try request.purchases.map {
            try Traffic(
                loading: $0, with: scan, needs: Traffic.Needs(productsSince: request.catalogs.windowStart(today: today))
            )
        }
        var judgement = traffic.map(judgement(ofPurchasesIn:)) ?? Judgement()
        let check = check(request.catalogs, against: traffic?.profile)
        judgement.add(check.judgement)
        var report = assemble(
            on: traffic?.profile ?? Profile(), from: traffic?.sources ?? [], saying: judgement, searched: [.catalog])
        report.addCatalogs(of: check)
        return report
    }

    private func judgement(ofPurchasesIn traffic: Traffic) -> Judgement {
        var judgement = Judgement(
            problems: problems(of: traffic), unjudged: traffic.profile.gapsInReading(schemas: schemas))
        judgement.requireKnownRecords(in: traffic.profile, from: traffic.sources)
        if judgement.problems.isEmpty, !traffic.profile.hasBelievableRecords {
            judgement.problems.append(
                "every record is forged, untrusted or of another app, so no purchase could be checked; check --trust and --app"
            )
        }
        return judgement
    }

    func check(_ catalogs: Catalogs, against profile: Profile?) -> CatalogCheck {
        // Without --app, the snapshots' bundle ids are used, but only if every store file is a snapshot.
        let usesAppsOfStore = catalogs.store.sources.allSatisfy(\.isSnapshot) && scan.examiner.checker.apps.isEmpty
        let purchases = profile.map {
            Purchases(
                in: $0, apps: usesAppsOfStore ? catalogs.store.apps : [], window: catalogs.window, schemas: schemas,
                today: today)
        }
        return CatalogCheck(
            store: catalogs.store, server: catalogs.server, purchases: purchases, previous: catalogs.previous,
            mostDaysOld: mostDaysOld ?? Self.defaultMostDaysOld, today: today)
    }
}

extension Report {
    mutating func addCatalogs(of check: CatalogCheck) {
        catalogSources = check.sources
        products = check.productRows
    }
}
