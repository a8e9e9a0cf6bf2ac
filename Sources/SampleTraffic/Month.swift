import ReceiptMint
import ReceiptWire

/// Four weeks of an invented app's traffic, the same for the same seed.
package struct Month: Sendable {
    /// What is odd about a month without being anybody's fault.
    package enum TrafficPattern: String, CaseIterable, Sendable {
        case steady, growth, sale, saleEnds, sandboxBursts, weekendShoppers, offerWeek, routineForgery
    }

    /// One record before it is signed.
    package struct Arrival: Sendable {
        package enum Format: CaseIterable, Sendable {
            case appReceipt, transaction, verifyResponse, notification
        }

        package let format: Format
        package let time: Instant
        package let clientVersion: String
        package var payload: JSON
        /// Stands in the receipt's place.
        package var junk: String?
        package var isForged: Bool = false
    }

    /// 2026-11-01, a Sunday.
    package var firstDay: Day = Day(number: 20_758)
    package var days: Int = 28
    package var pattern: TrafficPattern = .steady
    /// A change, and the number of the day on which it begins.
    package var planted: (change: PlantedChange, day: Int)?

    private let seed: UInt64
    private let perDay: Int

    package init(seed: UInt64, perDay: Int) {
        self.seed = seed
        self.perDay = perDay
    }

    package func arrivals(onDay day: Int) -> [Arrival] {
        var random = SeededRandom(seed: seed &* 1000 &+ UInt64(day))
        let isWeekend = [2, 3].contains(firstDay.advanced(by: day).number % 7)
        let isLate = day >= 12 + Int(seed % 9)
        let isSale =
            pattern == .sale ? isLate : pattern == .saleEnds ? !isLate : pattern == .weekendShoppers && isWeekend
        let volume = (isWeekend ? 1.3 : 1) * (isSale ? 2 : 1) * (pattern == .growth ? 0.3 + Double(day) / 10 : 1)
        let count = Int(Double(perDay) * volume) * random.number(in: 90..<111) / 100
        let testers = pattern == .sandboxBursts && random.chance(0.2) ? perDay : 0

        return (0..<count + testers).compactMap { number in
            let customer = Customer(
                seed: random.next(), at: firstDay.start.adding(days: day, seconds: random.number(in: 0..<86_400)),
                product: random.chance(isSale ? 0.75 : 0.25) ? .coins : random.chance(0.2) ? .yearly : .monthly,
                periods: random.number(in: 1..<4), isSandbox: number >= count || random.chance(0.03))
            var arrival = arrival(from: customer, hasOffer: pattern == .offerWeek && !isLate, random: &random)
            arrival.isForged = pattern == .routineForgery && random.chance(0.02)
            guard let planted, day >= planted.day else { return arrival }
            return planted.change.applied(to: arrival, random: &random)
        }
    }

    private func arrival(from customer: Customer, hasOffer: Bool, random: inout SeededRandom) -> Arrival {
        let format = Arrival.Format.allCases[random.number(in: 0..<4)]
        let payload =
            switch format {
            case .appReceipt: customer.account.receiptAttributes
            case .transaction:
                customer.transaction.setting("appAccountToken", to: random.chance(0.6) ? random.uuid() : nil)
                    .setting("offerType", to: hasOffer && random.chance(0.4) ? 1 : nil)
            case .verifyResponse: random.chance(0.01) ? ["status": 21002] as JSON : customer.account.verifyResponse
            case .notification: (random.chance(0.12) ? customer.refunded : customer).notification()
            }
        return Arrival(
            format: format, time: customer.account.now, clientVersion: random.chance(0.3) ? "4.2" : "4.1",
            payload: payload)
    }
}

extension Month.Arrival {
    /// A row of a dump.
    package func row(id: Int, mint: Mint, forger: Mint) throws -> JSON {
        let signer = isForged ? forger : mint
        let receipt: JSON =
            switch format {
            case .appReceipt: try signer.appReceiptText(payload).json
            case .transaction: try signer.jws(payload).json
            case .verifyResponse: payload
            case .notification: try signer.notification(payload)
            }
        return [
            "id": id, "received_at": time.toTheSecond, "app_version": clientVersion, "receipt": junk?.json ?? receipt,
        ]
    }
}
