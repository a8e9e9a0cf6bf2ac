import ReceiptChecks
import ReceiptFormats
import ReceiptWire

/// All that a profile takes from one record.
package final class ProfiledRecord: Sendable {
    package let checked: CheckedRecord
    package let key: CellKey
    package let locator: Locator
    /// In bytes, as it was stored.
    package let size: Int
    /// The documents that are evidence of what the store sends, outermost first. A forgery or another app's receipt has
    /// none.
    let documents: [Receipt]

    package init(_ checked: CheckedRecord, key: CellKey, locator: Locator, size: Int) {
        self.checked = checked
        self.key = key
        self.locator = locator
        self.size = size
        documents = key.isForeign ? [] : checked.reading.receipt?.believableDocuments ?? []
    }
}
