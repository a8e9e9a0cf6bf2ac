import Foundation
import ReceiptFindings
import ReceiptProfile
import ReceiptSchemas
import ReceiptWire

/// What customers have lately bought in production, or are set to renew as.
package struct Purchases: Sendable {
    struct Key: Hashable {
        let store: Store
        /// The product id, with its base plan after a colon where the receipt has one.
        let name: String

        var product: Product {
            let parts = store == .google ? name.split(separator: ":", maxSplits: 1).map(String.init) : []
            var product = Product(id: parts.first ?? name, origin: Locator(source: "", line: 0))
            product.store = store
            product.basePlan = parts.dropFirst().first
            return product
        }
    }

    struct Demand {
        /// RevenueCat's records are counted apart, since they tell of the same purchases as the store's own.
        private var counts: (own: [Day?: Int], relayed: [Day?: Int]) = ([:], [:])
        /// Whether anybody has paid for it yet, rather than only being set to renew as it.
        private(set) var isPaid: Bool = false
        /// Whether a subscription to it is still running.
        private(set) var isActive: Bool = false
        private(set) var examples: [Locator] = []
        var payments: [Payment] = []

        fileprivate mutating func add(_ count: Int, under key: CellKey, isPaid: Bool, isActive: Bool, example: Locator?)
        {
            if key.namedStore == nil {
                counts.own[key.day, default: 0] += count
            } else {
                counts.relayed[key.day, default: 0] += count
            }
            self.isPaid = self.isPaid || isPaid
            self.isActive = self.isActive || isActive
            if let example { examples = (examples + [example]).firstExamples }
        }

        private var countsByDay: [Day?: Int] { counts.own.merging(counts.relayed, uniquingKeysWith: max) }
        var records: Int { countsByDay.values.reduce(0, +) }
        var days: [Day: Int] { countsByDay.reduce(into: [:]) { if let day = $1.key { $0[day] = $1.value } } }
    }

    /// The new buyers of one day and storefront who paid one price, without an offer.
    struct Payment {
        let day: Day
        let price: Price
        var buyers: RoughTally
    }

    /// Its amounts include the sales tax and credits for earlier plans, so they are not the catalog's prices.
    private static let familyOfTotals: String = "google.order"

    private(set) var demand: [Key: Demand] = [:]
    /// All production records of the apps.
    private(set) var records: Int = 0
    /// Recent records of which some product ids were left out of the profile.
    private var overflowing: Int = 0
    /// Recent records whose prices were left out of the profile.
    private var withoutPrices: Int = 0
    /// Production records of other apps.
    private var otherRecords: Int = 0
    /// Records that may be of production, and whose purchases cannot be known.
    private var unusable: UnusableRecords = UnusableRecords()
    /// Production records of apps that `--app` rules out.
    private var foreign: Int = 0
    /// Forgeries of long ago say nothing of today's setup, so a majority is judged within the window.
    private var recent: (believable: Int, unusable: UnusableRecords) = (0, UnusableRecords())
    private let window: Int
    private let apps: Set<String>
    private let schemas: SchemaSet
    private let today: Day

    /// Receipts repeat whole histories, so a purchase only counts if it is of the last `window` days or has not expired.
    package init(in profile: Profile, apps: Set<String>, window: Int, schemas: SchemaSet, today: Day) {
        let start = today.advanced(by: -window)
        self.window = window
        self.apps = apps
        self.schemas = schemas
        self.today = today
        let production = profile.keeping(\.isProduction)
        foreign = production.keeping(\.isForeign).recordCount
        let windowHasRecords = production.cells.keys.contains { $0.family != nil && ($0.day ?? today) >= start }
        for (key, cell) in production.cells where !key.isForeign {
            let isInWindow = (key.day ?? today) >= start || !windowHasRecords
            guard key.isBelievable else {
                unusable.add(cell, under: key)
                if isInWindow { recent.unusable.add(cell, under: key) }
                continue
            }
            guard apps.isEmpty || key.app.map(apps.contains) ?? true,
                let store = (key.namedStore ?? key.family.flatMap { schemas[$0]?.store }).flatMap(Store.init(rawValue:))
            else {
                otherRecords += cell.records
                continue
            }
            records += cell.records
            if isInWindow { recent.believable += cell.records }
            let isRecent = (key.day ?? today) >= start && !key.isStale
            if isRecent { overflowing += min(cell.records, cell.overflow[.products] ?? 0) }
            for (name, tally) in cell.products {
                let isActive = tally.latestExpiry.map { $0 >= today } ?? false
                let isPaid = tally.purchases > 0 && (isActive || tally.latestPurchase.map { $0 >= start } ?? isRecent)
                let count = max(isPaid ? tally.purchases : 0, isRecent ? tally.renewals : 0)
                guard count > 0 else { continue }
                demand[Key(store: store, name: name), default: Demand()].add(
                    count, under: key, isPaid: isPaid, isActive: isActive, example: tally.example)
            }
            if isRecent, let day = key.day, key.family != Self.familyOfTotals {
                addPayments(in: cell, of: store, on: day)
            }
        }
    }

    private mutating func addPayments(in cell: Cell, of store: Store, on day: Day) {
        withoutPrices += cell.overflow[.payments] ?? 0
        for (storefront, amounts) in cell.payments {
            for (amount, buyers) in amounts {
                let price = Price(Decimal(amount.milliunits) / 1000, currency: amount.currency, territory: storefront)
                demand[Key(store: store, name: amount.product)]?.payments.append(
                    Payment(day: day, price: price, buyers: buyers))
            }
        }
    }
}

extension Purchases {
    /// What one record adds to these.
    func products(in record: ProfiledRecord) -> [Product] {
        var builder = ProfileBuilder()
        builder.add(record)
        let own = Purchases(in: builder.finish(), apps: apps, window: window, schemas: schemas, today: today)
        return own.demand.keys.map(\.product)
    }

    /// Says what these purchases cannot show.
    func gaps(forCatalogOf apps: Set<String>) -> Judgement {
        var gaps = Judgement()
        if records == 0, otherRecords > 0 {
            gaps.problems.append(
                "no record is of \(apps.sorted().listed("or")), whose catalog this is; give the catalog and the records of one app"
            )
        } else if records == 0, foreign > 0 {
            gaps.problems.append("no production record is of an app that --app names")
        } else if records == 0 {
            gaps.notChecked.append("purchases: no record is from production")
        }
        gaps.notChecked += unusable.phrases.map { "the purchases of \($0)" }
        // A sandbox on its own may well have unreadable rows, which name no environment.
        if recent.believable + recent.unusable.badlySigned > 0,
            let problem = recent.unusable.problem(besideBelievable: recent.believable, calling: "production records")
        {
            gaps.problems.append(problem)
        }
        if records > 0, demand.isEmpty {
            gaps.notChecked.append("purchases: none is unexpired or of the last \(window.counting("day"))")
        }
        if withoutPrices > 0 {
            gaps.notChecked.append(
                "the prices in \(withoutPrices.counting("record")): a day has too many different ones")
        }
        guard overflowing > 0 else { return gaps }
        gaps.notChecked.append("some purchases: there are too many distinct product ids")
        gaps.findings.append(
            Finding(
                Finding.Subject(overflowOf: .products), count: overflowing, outOf: records,
                message: Bound.products.overflowMessage))
        return gaps
    }
}
