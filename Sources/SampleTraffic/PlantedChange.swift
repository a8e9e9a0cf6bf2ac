import ReceiptFindings
import ReceiptMint
import ReceiptWire

/// A change of the kinds that have hurt billing teams, and the finding that should tell of it.
package enum PlantedChange: String, CaseIterable, Sendable {
    case fieldsVanish, fieldThins, optionalFieldVanishes, oneReleaseLosesAField, datesGainFractions, idsWiden,
        listTurnsRound
    case typeGoesSilent, familyGoesSilent, errorsRise, emptyListsRise, junkRises, forgeryRises

    /// The kind, and the path or else the family or value.
    package var expected: (kind: String, place: String) {
        switch self {
        case .fieldsVanish: ("field-vanished", "latest_receipt_info[].is_trial_period")
        case .fieldThins: ("field-vanished", "price")
        case .optionalFieldVanishes: ("field-vanished", "appAccountToken")
        case .oneReleaseLosesAField: ("field-vanished", "storefront")
        case .datesGainFractions: ("format-changed", "original_purchase_date")
        case .idsWiden: ("format-changed", "transactionId")
        case .listTurnsRound: ("order-changed", "latest_receipt_info")
        case .typeGoesSilent: ("went-silent", "notificationType")
        case .familyGoesSilent: ("went-silent", "apple.notification-v2")
        case .errorsRise: ("rate-changed", "status")
        case .emptyListsRise: ("rate-changed", "receipt.in_app")
        case .junkRises: ("rate-changed", "unreadable")
        case .forgeryRises: ("rate-changed", "bad-signature")
        }
    }

    func applied(to original: Month.Arrival, random: inout SeededRandom) -> Month.Arrival? {
        var arrival = original
        let payload = original.payload
        switch (self, original.format) {
        case (.fieldsVanish, .verifyResponse):
            arrival.payload = payload.removing(
                "latest_receipt_info[].is_trial_period", "latest_receipt_info[].is_in_intro_offer_period")
        case (.fieldThins, .transaction) where random.chance(0.4):
            arrival.payload = payload.removing("price", "currency")
        case (.optionalFieldVanishes, .transaction): arrival.payload = payload.removing("appAccountToken")
        case (.oneReleaseLosesAField, .transaction) where original.clientVersion == "4.2":
            arrival.payload = payload.removing("storefront", "storefrontId")
        case (.datesGainFractions, .appReceipt) where random.chance(0.5):
            arrival.payload = payload.changing("original_purchase_date") {
                $0?.string.map { ($0.dropLast() + ".131Z").description.json }
            }
        case (.idsWiden, .transaction):
            arrival.payload = ["transactionId", "originalTransactionId"].reduce(payload) { payload, key in
                payload.changing(key) { $0?.string.map { ("20" + $0).json } }
            }
        case (.listTurnsRound, .verifyResponse):
            arrival.payload = payload.changing("latest_receipt_info") { $0?.array.map { .array($0.reversed()) } }
        case (.typeGoesSilent, .notification) where payload["notificationType"]?.string == "REFUND": return nil
        case (.familyGoesSilent, .notification): return nil
        case (.errorsRise, .verifyResponse) where random.chance(0.25): arrival.payload = ["status": 21005]
        case (.emptyListsRise, .verifyResponse) where random.chance(0.4):
            arrival.payload = payload.setting("receipt.in_app", to: [JSON]())
        case (.junkRises, _) where random.chance(0.1): arrival.junk = "<html><body>502 Bad Gateway</body></html>"
        case (.forgeryRises, _) where random.chance(0.2): arrival.isForged = true
        default: break
        }
        return arrival
    }
}

extension Finding {
    package func tells(of change: PlantedChange) -> Bool {
        subject.kind.id == change.expected.kind
            && (subject.path ?? subject.family ?? subject.value) == change.expected.place
    }
}
