import ReceiptFindings
import ReceiptProfile
import ReceiptSchemas
import ReceiptWire

/// Prices that turn to 0 or change their unit, everywhere or for one currency or product.
extension Detector {
    func amountChanges(in flow: Observations.Flow) -> [Change] {
        let cells = (observations.flows[flow] ?? []).filter {
            !$0.isStale && !$0.cell.amounts.isEmpty && $0.cell.overflow[.amounts] == nil
        }
        return Set(cells.flatMap(\.cell.amounts.keys)).flatMap { name -> [Change] in
            guard let family = schemas[name],
                let field = family.fields.first(where: { $0.role.map(Role.ofPrice.contains) == true })
            else { return [] }
            let days = Dictionary(grouping: cells, by: \.slot).mapValues { day in
                day.map { (amounts: $0.cell.amounts[name] ?? [:], customers: $0.cell.customers.estimate) }
            }
            let prices = PriceDetector(
                detector: self, flow: flow, days: days,
                subject: Finding.Subject(.amountChanged, family: name, path: field.path))
            return prices.changes
        }
    }
}

/// The prices that the documents of one family state in one flow.
private struct PriceDetector {
    private typealias Judged = UsualPrices.Judged
    /// Nil for all prices.
    private typealias Scope = Evidence.Confinement?

    /// Each scope takes a search of its own, and a fault in more of them shows in all prices together.
    private static let mostScopes: Int = 40

    let detector: Detector
    let flow: Observations.Flow
    /// The prices and the customers of each cell, by slot.
    let days: [Int: [(amounts: [Amount: RoughTally], customers: Int)]]
    let subject: Finding.Subject

    var changes: [Change] {
        var odd: [(slot: Int, price: Judged)] = []
        forEachPrice { if $1.oddity != nil { odd.append(($0, $1)) } }
        return UsualPrices.Oddity.allCases.compactMap { oddity in
            change(to: oddity, in: odd.filter { $0.price.oddity == oddity })
        }
    }

    /// There can be a great many, so they are judged again for each use instead of being kept.
    private func forEachPrice(_ body: (_ slot: Int, Judged) -> Void) {
        var usual = UsualPrices()
        for slot in days.keys.sorted() {
            let day = prices(in: slot)
            if slot == 0, detector.observations.hasFixedBaseline { _ = usual.judge(day: day) }
            for price in usual.judge(day: day) { body(slot, price) }
        }
    }

    private func prices(in slot: Int) -> [UsualPrices.Paid] {
        (days[slot] ?? []).flatMap { amounts, customers in
            amounts.map { UsualPrices.Paid(amount: $0, tally: $1, customers: $1.customers(among: customers)) }
        }
    }

    private static func scopes(of amount: Amount) -> [Scope] {
        [
            nil, Evidence.Confinement(dimension: "currency", name: amount.currency),
            Evidence.Confinement(dimension: "product", name: amount.product),
        ]
    }

    private func change(to oddity: UsualPrices.Oddity, in odd: [(slot: Int, price: Judged)]) -> Change? {
        guard odd.reduce(0, { $0 + $1.price.customers }) >= StepSearch.leastMajority else { return nil }
        let measures = measures(of: oddity, in: odd)
        let steps = measures.compactMap { scope, measure -> MeasuredStep? in
            measure.latestStep(
                by: .surge, hasFixedBaseline: detector.observations.hasFixedBaseline,
                seriesCount: scope == nil ? 1 : measures.count
            ).map { (measure, $0) }
        }
        guard let first = steps.map(\.step).min(by: { $0.precedes($1) }),
            let (measure, broadest) = steps.first(where: { $0.step.isOver == first.isOver })
        else { return nil }
        let step = broadest.beginning(noLaterThan: first)
        let affected = odd.filter { step.slots.contains($0.slot) }.map(\.price)
        guard
            let typical = affected.max(by: {
                ($0.customers, $1.amount.product, $1.amount.currency) < (
                    $1.customers, $0.amount.product, $0.amount.currency
                )
            })
        else { return nil }

        var subject = subject
        subject.value = oddity.rawValue
        let currency = typical.amount.currency
        let confinement = confinement(among: measures, during: step.slots)
        let otherProducts = Set(affected.map(\.amount.product)).count - 1
        var change = Change(
            subject: subject,
            message:
                "\(subject.path ?? "") has \(oddity == .zero ? "turned to 0" : "changed its unit")\(confinement.map { " for \($0)" } ?? ""): the share of customers with such a price rose \(step.span).",
            notes: [
                "\(typical.amount.product) cost \(typical.usual.asPrice(in: currency)), and now costs \(typical.amount.milliunits.asPrice(in: currency))."
            ] + (otherProducts > 0 ? ["It affects \(otherProducts.counting("other product")) too."] : []),
            measure: measure, step: step, rule: .surge)
        change.confinement = confinement
        change.chart = chart(ofProductOf: typical.amount)
        let amounts = Set(affected.map(\.amount))
        change.isShownBy = { cell in cell.amounts.values.contains { $0.keys.contains(where: amounts.contains) } }
        return change
    }

    /// All prices come first, and then the scopes with the most odd ones.
    private func measures(of oddity: UsualPrices.Oddity, in odd: [(slot: Int, price: Judged)]) -> [(
        scope: Scope, measure: Measure
    )] {
        var hits: [Scope: [Series.Entry]] = [:]
        for (slot, price) in odd {
            for scope in Self.scopes(of: price.amount) {
                hits[scope, default: []].append(Series.Entry(slot: slot, price.paid.tally, among: price.customers))
            }
        }
        let ranked = hits.map { (scope: $0, rank: ($0 == nil ? 0 : 1, -$1.count, $0?.description ?? "")) }.sorted {
            $0.rank < $1.rank
        }
        let scopes = ranked.prefix(Self.mostScopes).map(\.scope)
        var misses = Dictionary(uniqueKeysWithValues: scopes.map { ($0, [Int: (records: Int, customers: Int)]()) })
        forEachPrice { slot, price in
            guard price.oddity != oddity else { return }
            for scope in Self.scopes(of: price.amount) {
                misses[scope]?[slot, default: (0, 0)].records += price.paid.tally.records
                misses[scope]?[slot, default: (0, 0)].customers += price.customers
            }
        }
        return scopes.map { scope in
            let others = (misses[scope] ?? [:]).map {
                Series.Entry(slot: $0, records: $1.records, customers: $1.customers)
            }
            return (
                scope,
                Measure(
                    "with such a price", of: flow, slotCount: detector.observations.days.count, hits: hits[scope] ?? [],
                    misses: others)
            )
        }
    }

    /// The currency or product that has all the odd prices, while enough others have none.
    private func confinement(among measures: [(scope: Scope, measure: Measure)], during slots: Range<Int>) -> Scope {
        let shares = measures.map { (scope: $0, share: $1.shares[slots].reduce(.zero, +)) }
        guard let all = shares.first?.share else { return nil }
        let confined = shares.dropFirst().filter {
            $1.hits * 20 >= all.hits * 19 && $1.gStatistic(against: all - $1) >= Share.significantG / 2
        }
        return confined.max { $0.share.rate < $1.share.rate }?.scope
    }

    private func chart(ofProductOf amount: Amount) -> Evidence.Chart {
        var values: [Day: Double] = [:]
        for slot in days.keys {
            let prices = prices(in: slot).filter {
                $0.amount.product == amount.product && $0.amount.currency == amount.currency
            }
            let commonest = prices.max { ($0.customers, $0.amount.milliunits) < ($1.customers, $1.amount.milliunits) }
            if let day = detector.observations.days[slot], let commonest {
                values[day] = Double(commonest.amount.milliunits)
            }
        }
        return Evidence.Chart(title: "The commonest price of \(amount.product)", values: values) {
            Int64(min($0, 9e18)).asPrice(in: amount.currency)
        }
    }
}

extension Int64 {
    /// Thousandths as "4.99 USD".
    fileprivate func asPrice(in currency: String) -> String {
        let digits = String(String(1000 + self % 1000).dropFirst())
        let fraction = self % 1000 == 0 ? "" : "." + (digits.hasSuffix("0") ? digits.dropLast() : digits[...])
        return "\(Int(self / 1000).grouped)\(fraction) \(currency)"
    }
}
