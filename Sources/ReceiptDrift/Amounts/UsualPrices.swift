import ReceiptProfile

/// What each product has cost in each currency, learned day by day.
struct UsualPrices {
    /// How a price cannot have come about by a sale or a price rise. The raw values are part of finding ids.
    enum Oddity: String, CaseIterable {
        case zero
        /// It is a usual price in another unit, or is far from any.
        case unit
    }

    /// A price of a product whose usual one is known.
    struct Judged {
        let amount: Amount
        let tally: RoughTally
        let usual: Int64
        var oddity: Oddity?
        /// A sale of 90% can look the same, so this alone is not odd.
        fileprivate let isTenfold: Bool
    }

    private struct Listing: Hashable {
        let product: String
        let currency: String
    }

    private typealias Price = (milliunits: Int64, customers: Int)

    private static let leastCustomers: Int = 3
    private static let mostPrices: Int = 64

    private var prices: [Listing: [Price]] = [:]

    /// Judges the prices of one day by those before it, and then learns those that are not odd.
    mutating func judge(day: [(key: Amount, value: RoughTally)]) -> [Judged] {
        var judged: [Judged] = []
        var unknown: [(key: Amount, value: RoughTally)] = []
        for (amount, tally) in day {
            if let known = judge(amount, tally) { judged.append(known) } else { unknown.append((amount, tally)) }
        }
        Self.markTenfoldCurrencies(in: &judged)
        // Where prices are odd, a product that is new today may be odd too.
        let odd = judged.filter { $0.oddity != nil }.map(\.amount)
        let (oddProducts, oddCurrencies) = (Set(odd.map(\.product)), Set(odd.map(\.currency)))
        for (amount, tally) in unknown
        where !oddProducts.contains(amount.product) && !oddCurrencies.contains(amount.currency) {
            learn(amount, tally)
        }
        for price in judged where price.oddity == nil && !price.isTenfold { learn(price.amount, price.tally) }
        return judged
    }

    private mutating func learn(_ amount: Amount, _ tally: RoughTally) {
        func add(to prices: inout [Price]) {
            if let place = prices.firstIndex(where: { $0.milliunits == amount.milliunits }) {
                prices[place].customers += tally.customers
            } else if prices.count < Self.mostPrices {
                prices.append((amount.milliunits, tally.customers))
            }
        }
        if amount.milliunits > 0 {
            add(to: &prices[Listing(product: amount.product, currency: amount.currency), default: []])
        }
    }

    /// A negative price breaks a rule, which is a finding already.
    private func judge(_ amount: Amount, _ tally: RoughTally) -> Judged? {
        guard amount.milliunits >= 0, let known = prices[Listing(product: amount.product, currency: amount.currency)],
            let usual = known.max(by: { ($0.customers, $0.milliunits) < ($1.customers, $1.milliunits) }),
            usual.customers >= Self.leastCustomers
        else { return nil }
        let price = Double(amount.milliunits)
        func isScaled(by factor: Double) -> Bool {
            known.contains {
                price == Double($0.milliunits) * factor || abs(price - Double($0.milliunits) / factor) < 1
            }
        }
        let ratio = price / Double(usual.milliunits)
        let isNear = ratio > 0.2 && ratio < 5
        let isOtherUnit = !isNear && (ratio >= 50 || ratio <= 0.002 || isScaled(by: 100))
        return Judged(
            amount: amount, tally: tally, usual: usual.milliunits,
            oddity: price == 0 ? .zero : isOtherUnit ? .unit : nil,
            isTenfold: !isNear && isScaled(by: 10))
    }

    /// Cents for thousandths is a factor of ten. That is another unit if it holds for nearly all of a currency, and for
    /// more than one product.
    private static func markTenfoldCurrencies(in judged: inout [Judged]) {
        for (currency, tenfold) in Dictionary(grouping: judged.filter(\.isTenfold), by: \.amount.currency) {
            let all = judged.reduce(0) { $1.amount.currency == currency ? $0 + $1.tally.customers : $0 }
            guard tenfold.reduce(0, { $0 + $1.tally.customers }) * 5 >= all * 4,
                Set(tenfold.map(\.amount.product)).count > 1
            else { continue }
            for place in judged.indices where judged[place].isTenfold && judged[place].amount.currency == currency {
                judged[place].oddity = .unit
            }
        }
    }
}
