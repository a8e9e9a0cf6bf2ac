import ReceiptChecks
import ReceiptFormats
import ReceiptWire

/// All that a profile takes from one record.
package struct ProfiledRecord: Sendable {
    package let checked: CheckedRecord
    package let key: CellKey
    package let locator: Locator
    /// In bytes, as it was stored.
    package let size: Int

    package init(_ checked: CheckedRecord, key: CellKey, locator: Locator, size: Int) {
        self.checked = checked
        self.key = key
        self.locator = locator
        self.size = size
    }

    /// The documents that are evidence of what the store sends. A forgery or another app's receipt has none.
    func forEachBelievableDocument(_ body: (Receipt) -> Void) {
        guard !key.isForeign, case .receipt(let receipt) = checked.reading.outcome else { return }
        receipt.forEachBelievableDocument(body)
    }
}
