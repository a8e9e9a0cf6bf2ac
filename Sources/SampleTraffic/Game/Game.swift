import Foundation
import ReceiptMint
import ReceiptWire

/// An invented game that lives on consumables, simulated player by player. The same seed gives the same days.
///
/// Its players are mostly in East Asia and play in the evening. Weekends are busy, and every twelfth day starts a
/// tournament that doubles sales for three days. Its documents are decoded and not signed, which makes them quick to scan.
package struct Game: Sendable {
    /// What happens to a business without being anybody's fault.
    package enum Event: String, CaseIterable, Sendable {
        case bigSale, decline, priceRise, newMarket, retryLoop, whale, testers, nightlyPoll, moveToStoreKit2
    }

    /// A pack of gems that a player bought.
    private struct Sale {
        let player: Player
        let time: Instant
        let id: Int
        let product: TestProduct
        var isSandbox: Bool = false
    }

    /// 2026-05-04, a Monday.
    package static let firstDay: Day = Day(number: 20_577)
    private static let packs: [Int] = [1, 1, 1, 3, 3, 5, 10, 30, 60]
    private static let daysBetweenReleases: Int = 14

    /// The number of the day on which `event` and `fault` begin.
    package let onset: Int
    package var event: Event?
    package var fault: GameFault?
    private let seed: UInt64
    private let players: [Player]

    /// `perDay` is about the number of records on a weekday.
    package init(seed: UInt64, perDay: Int, onset: Int) {
        self.seed = seed
        self.onset = onset
        players = (0..<UInt64(perDay * 11 / 2)).map { Player(seed: seed << 32 | $0) }
    }

    /// The rows that arrive on a day: `id`, `received_at`, `user`, `app_version` and `receipt`.
    package func rows(onDay day: Int) -> [JSON] {
        let date = Self.firstDay.advanced(by: day)
        // What is sent on one day may arrive on the next.
        let rows = [day - 1, day].flatMap { day in
            var random = SeededRandom(seed: seed &* 7919 &+ UInt64(day + 1000))
            let messages = messages(onDay: day)
            guard let fault, day >= onset else { return messages }
            return fault.applied(
                to: messages, daysSinceOnset: day - onset, release: release(onDay: onset), random: &random)
        }
        return rows.filter { $0.arrival.day == date }.enumerated().map { $1.row(id: (day + 1) * 1_000_000 + $0) }
    }

    private func isOn(_ wanted: Event, day: Int, for days: Int = .max) -> Bool {
        event == wanted && (0..<days).contains(day - onset)
    }

    /// A release comes out on the day of the onset, so that a fault can be confined to it.
    private func release(onDay day: Int) -> String { "2.\((day - onset + 1400) / Self.daysBetweenReleases - 90)" }

    private func sales(onDay day: Int) -> [Sale] {
        var random = SeededRandom(seed: seed &* 104_729 &+ UInt64(day + 1000))
        let isBigSale = isOn(.bigSale, day: day, for: 2)
        let demand =
            ((day + 700) % 7 >= 5 ? 1.5 : 1) * ((day + 1200) % 12 < 3 ? 2 : 1) * (0.9 + 0.2 * random.fraction())
            * (isBigSale ? 5 : 1)
            * (isOn(.decline, day: day) ? pow(0.985, Double(day - onset)) : 1)
        var sales: [Sale] = []
        for (number, player) in players.enumerated() {
            let isWhale = number == 0 && isOn(.whale, day: day, for: 4)
            let isTester = (1...20).contains(number) && isOn(.testers, day: day, for: 3)
            var chance = isWhale ? 150 : isTester ? 4 : player.appetite * demand
            while random.chance(chance) {
                chance -= 1
                let pack = Self.packs[random.number(in: 0..<Self.packs.count)]
                let hour =
                    (player.market.hoursFromUTC > 0 ? 23 : 22) - Int(-3.5 * log(1 - random.fraction())) % 17
                    - player.market.hoursFromUTC
                let price = player.market.unitPrice * pack * (isBigSale ? 2 : isOn(.priceRise, day: day) ? 13 : 10) / 10
                let isAbroad = number % 4 == 0 && isOn(.newMarket, day: day)
                sales.append(
                    Sale(
                        player: player,
                        time: Self.firstDay.start.adding(
                            days: day, seconds: hour % 24 * 3600 + random.number(in: 0..<3600)),
                        id: 300_000_000_000_000 + (day + 1000) * 100_000_000 + sales.count,
                        product: TestProduct(
                            "gems.\(pack * 100)", .consumable, price: isAbroad ? 89_000 * pack : price,
                            currency: isAbroad ? "INR" : player.market.currency),
                        isSandbox: isTester))
            }
        }
        return sales
    }

    private func messages(onDay day: Int) -> [GameMessage] {
        var messages = sales(onDay: day).flatMap { self.messages(of: $0, day: day) }
        for daysAgo in 1...4 {
            // One sale in 60 is refunded, up to four days later.
            let refunded = sales(onDay: day - daysAgo).filter {
                StableHash.mix(UInt64($0.id)) % 240 == daysAgo && !$0.isSandbox
            }
            messages += refunded.map { refund(of: $0, at: $0.time.adding(days: daysAgo)) }
        }
        if fault == .refundsSurge, day >= onset {
            messages += sales(onDay: day).filter { $0.id % 4 == 0 }.map {
                refund(of: $0, at: $0.time.adding(seconds: 600))
            }
        }
        messages += passChecks(onDay: day)
        if isOn(.retryLoop, day: day, for: 5),
            var stuck = passChecks(onDay: onset).first(where: { $0.kind == .transaction })
        {
            stuck.body = stuck.body.removing("price", "currency", "appAccountToken")
            messages += (0..<1000).map { stuck.arriving(at: Self.firstDay.start.adding(days: day, seconds: $0 * 86)) }
        }
        return messages
    }

    private func usesVerifyReceipt(_ player: Player, day: Int) -> Bool {
        player.phoneAge > 0.7 && !isOn(.moveToStoreKit2, day: day - player.daysUntilUpdate)
    }

    private func customer(of sale: Sale) -> Customer {
        var account = Account(seed: sale.player.seed, opened: Self.firstDay.start.adding(days: -500))
        var purchase = Purchase(id: sale.id, of: sale.product, at: sale.time)
        purchase.appAccountToken = sale.player.accountToken
        account.now = sale.time
        account.isSandbox = sale.isSandbox
        account.purchases = [purchase]
        return Customer(account, purchase: purchase)
    }

    private func messages(of sale: Sale, day: Int) -> [GameMessage] {
        let (player, customer) = (sale.player, customer(of: sale))
        let version = release(onDay: day - player.daysUntilUpdate)
        guard player.isOnApple else {
            return [
                GameMessage(.playNotification, customer.playNotification, from: player, at: sale.time),
                GameMessage(.playPurchase, customer.playProduct, from: player, at: sale.time, version: version),
            ]
        }
        return [
            GameMessage(.notification, customer.notification(serial: sale.id), from: player, at: sale.time),
            upload(by: player, of: customer, day: day),
        ]
    }

    private func upload(by player: Player, of customer: Customer, day: Int) -> GameMessage {
        let isLegacy = usesVerifyReceipt(player, day: day)
        return GameMessage(
            isLegacy ? .verifyResponse : .transaction,
            isLegacy ? customer.account.verifyResponse : customer.transaction, from: player,
            at: customer.account.now, version: release(onDay: day - player.daysUntilUpdate))
    }

    private func refund(of sale: Sale, at time: Instant) -> GameMessage {
        var customer = customer(of: sale)
        customer.account.now = time
        guard !sale.player.isOnApple else {
            return GameMessage(
                .notification, customer.refunded.notification(serial: sale.id + 1 << 50), from: sale.player, at: time)
        }
        let voided = customer.playVoidedPurchase
        let event = JSON(omittingNil: [
            "purchaseToken": voided["purchaseToken"], "orderId": voided["orderId"], "productType": 2,
        ])
        let body = customer.playNotification.removing("oneTimeProductNotification").setting(
            "voidedPurchaseNotification", to: event)
        return GameMessage(.playNotification, body, from: sale.player, at: time)
    }

    /// The game shows the server a player's season pass now and then. A nightly poll asks about all of them.
    private func passChecks(onDay day: Int) -> [GameMessage] {
        var random = SeededRandom(seed: seed &* 15_485_863 &+ UInt64(day + 1000))
        let start = Self.firstDay.advanced(by: day).start
        return players.filter { $0.isOnApple && $0.monthsOfPass > 0 }.flatMap { player -> [GameMessage] in
            let opened = random.chance(0.15) ? start.adding(seconds: random.number(in: 0..<86_400)) : nil
            return [opened, isOn(.nightlyPoll, day: day) ? start.adding(seconds: 3 * 3600) : nil].compactMap(\.self).map
            { time in
                var customer = Customer(
                    seed: player.seed, at: Self.firstDay.start.adding(days: -40), periods: player.monthsOfPass)
                customer.account.now = time
                return upload(by: player, of: customer, day: day)
            }
        }
    }
}
