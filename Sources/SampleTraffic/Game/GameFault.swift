import ReceiptFindings
import ReceiptMint
import ReceiptWire

/// Something that goes wrong with the records of `Game`, and the finding that should tell of it.
package enum GameFault: String, CaseIterable, Sendable {
    case priceVanishesInOneStorefront, tokenVanishesInOneRelease, priceVanishesEveryThirdDay, pricesInCents,
        oneProductIsFree
    case historyIsCut, notificationsStop, endpointIsDownOneEvening, mostNotificationsAreLost, dayIsMissing
    case notificationsAreLate, notificationsComeTwice, purchaseIsReplayed, refundsSurge, purchasesAreNotAcknowledged

    /// The kinds that may tell it, and what the message must name.
    private var expected: (kinds: [Finding.Kind], words: String) {
        switch self {
        case .priceVanishesInOneStorefront: ([.fieldVanished], "storefront TWN")
        case .tokenVanishesInOneRelease: ([.fieldVanished], "segment 2.10")
        case .priceVanishesEveryThirdDay: ([.fieldVanished], "price")
        case .pricesInCents: ([.amountChanged], "unit")
        case .oneProductIsFree: ([.amountChanged], "product gems.500")
        case .historyIsCut: ([.lengthChanged], "at most 2 entries")
        case .notificationsStop: ([.wentSilent, .gap], "notification")
        case .endpointIsDownOneEvening: ([.gap], "notification")
        case .mostNotificationsAreLost: ([.volumeChanged], "notification")
        case .dayIsMissing: ([.gap], "production")
        case .notificationsAreLate: ([.deliveryLate], "late")
        case .notificationsComeTwice: ([.deliveryRepeated], "more than once")
        case .purchaseIsReplayed: ([.replayed], "several users")
        case .refundsSurge: ([.rateChanged], "refunds")
        case .purchasesAreNotAcknowledged: ([.rateChanged], "not acknowledged")
        }
    }

    package func isTold(by finding: Finding) -> Bool {
        expected.kinds.contains(finding.subject.kind) && finding.message.utf8Bytes.contains(expected.words)
    }

    func applied(to messages: [GameMessage], daysSinceOnset age: Int, release: String, random: inout SeededRandom)
        -> [GameMessage]
    {
        var changed = messages.flatMap {
            deliveries(of: edited($0, daysSinceOnset: age, release: release), daysSinceOnset: age, random: &random)
        }
        if self == .purchaseIsReplayed, var stolen = messages.first(where: { $0.kind == .transaction }) {
            for _ in 0..<messages.count / 8 {
                stolen.user = "thief\(random.next())"
                changed.append(stolen)
            }
        }
        return changed
    }

    private func edited(_ original: GameMessage, daysSinceOnset age: Int, release: String) -> GameMessage {
        var message = original
        switch self {
        case .priceVanishesInOneStorefront where message.player.market.storefront == "TWN",
            .priceVanishesEveryThirdDay where age % 3 == 0:
            message.changeTransaction { $0.removing("price", "currency") }
        case .tokenVanishesInOneRelease where message.version == release:
            message.changeTransaction { $0.removing("appAccountToken") }
        case .pricesInCents:
            message.changeTransaction { $0.changing("price") { $0?.integer.map { ($0 / 10).json } } }
        case .oneProductIsFree:
            message.changeTransaction { $0["productId"]?.string == "gems.500" ? $0.setting("price", to: 0) : $0 }
        case .historyIsCut:
            message.body = message.body.changing("latest_receipt_info") {
                $0?.array.map { .array(Array($0.prefix(2))) }
            }
        case .purchasesAreNotAcknowledged where message.kind == .playPurchase:
            message.body = message.body.setting("acknowledgementState", to: 0)
        default:
            break
        }
        return message
    }

    private func deliveries(of message: GameMessage, daysSinceOnset age: Int, random: inout SeededRandom)
        -> [GameMessage]
    {
        if self == .dayIsMissing { return age == 0 ? [] : [message] }
        guard message.isNotification else { return [message] }
        return switch self {
        case .notificationsStop: []
        case .endpointIsDownOneEvening: age == 0 && (11..<14).contains(message.arrival.hour) ? [] : [message]
        case .mostNotificationsAreLost: random.chance(0.6) ? [] : [message]
        case .notificationsAreLate:
            [message.arriving(at: message.arrival.adding(seconds: random.number(in: 3000..<9000)))]
        case .notificationsComeTwice:
            [message] + (random.chance(0.7) ? [message.arriving(at: message.arrival.adding(seconds: 3600))] : [])
        default: [message]
        }
    }
}
