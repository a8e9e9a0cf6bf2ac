import ReceiptWire

/// The payments of one chain that the store granted, oldest first, and how each one's period ended.
struct Payments {
    let all: [Purchase]
    private let replaced: Instant?
    /// From Google's notifications, which name no order, and so are about the latest one.
    private let news: (revoked: Instant?, renewed: Instant?)

    init(of chain: Chain) {
        all = chain.payments.filter { $0.facts.contains(.granted) || $0.revoked != nil }.sorted { $0.rank < $1.rank }
        replaced = chain.replaced
        let ofToken = chain.purchases.count > 1 ? chain.purchase(nil) : nil
        news = (ofToken?.revoked, ofToken?.lastAnnounced)
    }

    func sequel(to place: Int, by comparison: RowComparison) -> RowComparison.Sequel {
        let purchase = all[place]
        guard !purchase.facts.contains(.upgraded) else { return .upgraded }
        guard let expires = purchase.expires else { return replaced.map { .replaced($0) } ?? .unknown }
        guard place + 1 < all.count else {
            if let time = news.revoked, !comparison.isLater(time, than: expires) {
                // If Google has since said that this period runs on, the revocation was of an earlier order.
                let runsOn = purchase.lastHeard.map { $0 > time } == true && comparison.isLater(expires, than: time)
                if !runsOn { return .revoked(time) }
            }
            return replaced.map { .replaced($0) } ?? .unknown
        }
        let next = all[place + 1]
        guard let start = next.purchased, purchase.store != Statement.google else { return .unknown }
        // Apple marks a period as upgraded only when it is asked for it again.
        if next.products != purchase.products, comparison.isLater(expires, than: start) { return .upgraded }
        return start == expires ? .renewedOnTime : .unknown
    }

    /// The earliest that it can have been paid at. Google dates only a subscription's first order.
    func earliestTime(ofPayment place: Int) -> Instant? {
        guard all[place].isPlayRenewal else { return all[place].purchased }
        let renewal = place > 0 ? all[place - 1].earliestExpiry : nil
        return later(all[place].purchased, later(renewal, place == all.count - 1 ? news.renewed : nil))
    }
}

extension Purchase {
    /// Later payments of one chain are greater. Google counts the renewals of an order up after two dots.
    fileprivate var rank: (Int, Instant, Instant) {
        guard store == Statement.google else { return (0, purchased ?? .distantPast, expires ?? .distantPast) }
        let renewal = isPlayRenewal ? id?.split(separator: ".").last.flatMap { Int($0) } : nil
        return (renewal ?? -1, earliestExpiry ?? .distantPast, purchased ?? .distantPast)
    }
}
