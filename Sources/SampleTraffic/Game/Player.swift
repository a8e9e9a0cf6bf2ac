import Foundation
import ReceiptMint
import ReceiptWire

/// One invented player of `Game`. A few buy many times a day, and most hardly ever.
struct Player: Sendable {
    struct Market: Sendable {
        let storefront: String
        let id: Int
        let currency: String
        /// Thousandths of the currency for the smallest pack.
        let unitPrice: Int
        let hoursFromUTC: Int
    }

    static let markets: [Market] = [
        Market(storefront: "JPN", id: 143_462, currency: "JPY", unitPrice: 160_000, hoursFromUTC: 9),
        Market(storefront: "KOR", id: 143_466, currency: "KRW", unitPrice: 1_500_000, hoursFromUTC: 9),
        Market(storefront: "TWN", id: 143_470, currency: "TWD", unitPrice: 30_000, hoursFromUTC: 8),
        Market(storefront: "USA", id: 143_441, currency: "USD", unitPrice: 990, hoursFromUTC: -6),
    ]

    let seed: UInt64
    let market: Market
    let isOnApple: Bool
    /// Purchases on an ordinary day.
    let appetite: Double
    /// From 0 to 1. The oldest phones still use verifyReceipt.
    let phoneAge: Double
    let daysUntilUpdate: Int
    let accountToken: String?
    /// For how many months the player has had the season pass. Most have not.
    let monthsOfPass: Int

    init(seed: UInt64) {
        var random = SeededRandom(seed: seed)
        self.seed = seed
        market = Self.markets[[0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 3][random.number(in: 0..<11)]]
        isOnApple = random.chance(0.55)
        appetite = min(4, 0.02 / pow(1 - random.fraction(), 0.8))
        phoneAge = random.fraction()
        daysUntilUpdate = Int(-3 * log(1 - random.fraction()))
        accountToken = random.chance(0.85) ? random.uuid() : nil
        monthsOfPass = random.chance(0.4) ? random.number(in: 1..<14) : 0
    }
}

extension SeededRandom {
    /// From 0 up to 1.
    mutating func fraction() -> Double { Double(next() >> 11) * 0x1p-53 }
}
