import ReceiptChecks
import ReceiptFormats
import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// What the records of one cell have in common.
package struct CellKey: Hashable, Sendable {
    /// What gave a record its day.
    package enum Clock: String, Sendable, JSONConvertible {
        case arrival, partition, signing
        /// `--day`.
        case given
    }

    package var day: Day?
    package var clock: Clock?
    /// Signed more than 30 days before it arrived, and so no evidence of what the store does today.
    package var isStale: Bool = false
    package var app: String?
    /// Of an app other than those of `--app`.
    package var isForeign: Bool = false
    package var family: String?
    package var environment: StoreEnvironment?
    package var signature: Signature.State?

    /// What sort of record it is within its family: a notification type, a status, a product type.
    package var stratum: String?
    /// The store of its purchases, if the record names one, as RevenueCat's do.
    package var namedStore: String?
    /// Whether it holds a subscription, only other purchases, or none. Many fields come and go with this.
    package var purchaseKind: PurchaseKind?

    package enum PurchaseKind: String, Sendable, JSONConvertible {
        case subscription
        case oneTime = "one-time"
    }

    /// Whether these records may teach us anything about the store.
    package var isBelievable: Bool { family != nil && !isForeign && signature?.isBelievable == true }

    /// Whether they are forged, untrusted or of another app. Unreadable records are neither this nor believable.
    package var isDiscredited: Bool { isForeign || signature?.isBelievable == false }

    /// Records that name no environment, such as Play's purchases and error bodies, count as production's.
    package var isProduction: Bool { environment == nil || environment == .production }
}

extension CellKey {
    /// The key of a record, as yet without its day.
    package init(of record: CheckedRecord) {
        guard case .receipt(let receipt) = record.reading.outcome else {
            self.init(signature: record.reading.signature?.state)
            return
        }
        self.init(
            isForeign: record.isForeign, family: receipt.family.name, environment: receipt.environment,
            signature: receipt.signature.state)
        guard isBelievable else { return }
        app = receipt.bundleID?.shortened(to: Checker.longestBundleID)
        stratum = receipt.classification.stratum
        namedStore = receipt.classification.namedStore
        purchaseKind = Self.kind(ofPurchasesIn: receipt)
    }

    private static func kind(ofPurchasesIn document: Receipt) -> PurchaseKind? {
        guard document.signature.state.isBelievable else { return nil }
        let purchases = document.classification.purchases
        if purchases.contains(where: \.renews) { return .subscription }
        let inner = document.nested.compactMap { kind(ofPurchasesIn: $0.receipt) }
        return inner.contains(.subscription) ? .subscription : purchases.isEmpty ? inner.first : .oneTime
    }
}
