import ReceiptChecks
import ReceiptFormats
import ReceiptSchemas
import ReceiptWire

/// All that a profile takes from one record.
package final class ProfiledRecord: Sendable {
    /// What the dump says about a record.
    package struct Row: Sendable {
        package let locator: Locator
        /// In bytes, as it was stored.
        let size: Int
        let segment: String?
        /// A hash of the server's own user id.
        let user: UInt64?
        let arrival: Instant?

        package init(locator: Locator, size: Int, segment: String?, user: UInt64?, arrival: Instant?) {
            self.locator = locator
            self.size = size
            self.segment = segment
            self.user = user
            self.arrival = arrival
        }
    }

    package let checked: CheckedRecord
    package let key: CellKey
    package let row: Row
    /// The documents that are evidence of what the store sends, outermost first. A forgery or another app's receipt has
    /// none.
    let documents: [Receipt]
    /// A hash of whose it is. A forger chooses the ids in a forgery, so there only the server's own counts.
    let customer: UInt64?

    package init(_ checked: CheckedRecord, key: consuming CellKey, row: consuming Row) {
        let believable = checked.reading.receipt?.believableDocuments ?? []
        customer = row.user ?? Self.customer(in: believable)
        documents = key.isForeign ? [] : believable
        self.checked = checked
        self.key = key
        self.row = row

    }

    /// The record itself, if it is a believable notification.
    var notification: Receipt? { documents.first.flatMap { $0.family.isNotification ? $0 : nil } }

    /// The store's id of the account, or else of the subscription or order.
    private static func customer(in documents: [Receipt]) -> UInt64? {
        for document in documents {
            let classification = document.classification
            if let account = classification.fingerprint(.accountID, of: min(1, classification.entityCount)) {
                return account
            }
        }
        return documents.lazy.compactMap(\.classification.subscriptionOrOrder).first
    }
}

extension Classification {
    /// Of several, the one that does not depend on their order.
    fileprivate var subscriptionOrOrder: UInt64? {
        let entity = min(1, entityCount)
        let subscription =
            purchases.lazy.compactMap(\.originalID).min() ?? fingerprint(.originalTransactionID, of: entity)
        if let id = subscription ?? fingerprint(.purchaseToken, of: entity) { return id }
        guard let order = text(.transactionID, of: entity)?.utf8Bytes else { return nil }
        // The renewals of a Play order count up after two dots.
        return order[..<(order.firstRange(of: "..")?.lowerBound ?? order.endIndex)].withSpan(StableHash.of(bytes:))
    }
}
