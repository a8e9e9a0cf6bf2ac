import ReceiptProfile

/// What each product has cost in each currency, learned day by day.
struct UsualPrices {
    /// How a price cannot have come about by a sale or a price rise. The raw values are part of finding ids.
    enum Oddity: String, CaseIterable {
        case zero
        /// It is a usual price in another unit, or is far from any.
        case unit
    }

    /// The records of one cell that state one price.
    struct Paid {
        let amount: Amount
        let tally: RoughTally
        let customers: Int
    }

    /// A price of a product whose usual one is known.
    struct Judged {
        let paid: Paid
        let usual: Int64
        var oddity: Oddity?
        /// A sale of 90% can look the same, so this alone is not odd.
        fileprivate let isTenfold: Bool

        var amount: Amount { paid.amount }
        var customers: Int { paid.customers }
    }

    private struct Listing: Hashable {
        let product: String
        let currency: String
    }

    private struct Price {
        let milliunits: Int64
        /// Over all days, so that a customer who pays again counts once.
        var payers: RoughTally

        var customers: Int { payers.customers }

        func isRarer(than other: Price) -> Bool { (customers, milliunits) < (other.customers, other.milliunits) }
    }

    private static let leastCustomers: Int = 3
    private static let mostPrices: Int = 64

    private var prices: [Listing: [Price]] = [:]

    /// Judges the prices of one day by those before it, and then learns those that are not odd.
    mutating func judge(day: [Paid]) -> [Judged] {
        var judged: [Judged] = []
        var unknown: [Paid] = []
        for paid in day {
            if let known = judge(paid) { judged.append(known) } else { unknown.append(paid) }
        }
        Self.markTenfoldCurrencies(in: &judged)
        // Where prices are odd, a product that is new today may be odd too.
        let odd = judged.filter { $0.oddity != nil }.map(\.amount)
        let (oddProducts, oddCurrencies) = (Set(odd.map(\.product)), Set(odd.map(\.currency)))
        let ordinary =
            unknown.filter { !oddProducts.contains($0.amount.product) && !oddCurrencies.contains($0.amount.currency) }
            + judged.filter { $0.oddity == nil && !$0.isTenfold }.map(\.paid)
        // The order decides which prices a full list keeps, so it must be the same in every run.
        for paid in ordinary.sorted(by: { $0.amount.milliunits < $1.amount.milliunits })
        where paid.amount.milliunits > 0 {
            let listing = Listing(product: paid.amount.product, currency: paid.amount.currency)
            Self.learn(paid.amount.milliunits, paidBy: paid.tally, in: &prices[listing, default: []])
        }
        return judged
    }

    private static func learn(_ milliunits: Int64, paidBy payers: RoughTally, in prices: inout [Price]) {
        if let place = prices.firstIndex(where: { $0.milliunits == milliunits }) {
            prices[place].payers += payers
            return
        }
        if prices.count == mostPrices, let rarest = prices.indices.min(by: { prices[$0].isRarer(than: prices[$1]) }) {
            prices.remove(at: rarest)
        }
        prices.append(Price(milliunits: milliunits, payers: payers))
    }

    /// A negative price breaks a rule, which is a finding already.
    private func judge(_ paid: Paid) -> Judged? {
        let amount = paid.amount
        guard amount.milliunits >= 0, let known = prices[Listing(product: amount.product, currency: amount.currency)],
            let usual = known.max(by: { $0.isRarer(than: $1) }), usual.customers >= Self.leastCustomers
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
            paid: paid, usual: usual.milliunits,
            oddity: price == 0 ? .zero : isOtherUnit ? .unit : nil,
            isTenfold: !isNear && isScaled(by: 10))
    }

    /// Cents for thousandths is a factor of ten. That is another unit if it holds for nearly all of a currency, and for
    /// more than one product.
    private static func markTenfoldCurrencies(in judged: inout [Judged]) {
        for (currency, tenfold) in Dictionary(grouping: judged.filter(\.isTenfold), by: \.amount.currency) {
            let all = judged.reduce(0) { $1.amount.currency == currency ? $0 + $1.customers : $0 }
            guard tenfold.reduce(0, { $0 + $1.customers }) * 5 >= all * 4,
                Set(tenfold.map(\.amount.product)).count > 1
            else { continue }
            for place in judged.indices where judged[place].isTenfold && judged[place].amount.currency == currency {
                judged[place].oddity = .unit
            }
        }
    }
}
