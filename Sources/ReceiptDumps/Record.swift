import ReceiptFormats
import ReceiptWire

/// One place in a dump that should hold a receipt, with what its row says about it.
///
/// It is a class because a struct would count a reference for each of its parts whenever it is handed on. Only its
/// layout changes it, so its properties need no check for overlapping access.
package final class Record {
    package enum Content: Sendable {
        case text(Bytes)
        /// Part of a JSON row that is already parsed.
        case value(Value)
        case damaged(Damage, raw: Bytes)
    }

    /// What keeps a row from giving up its receipt.
    package enum Damage: Sendable {
        case oversized, unclosedQuote, shortRow
    }

    package let content: Content
    /// What the content is, if looking for it has already shown that.
    @exclusivity(unchecked) package internal(set) var recognized: RecognizedObject?
    /// The whole row that it stands in.
    package let row: Bytes
    /// The line on which its row starts, from 1.
    package let line: Int
    /// Its place, from 1, among the items of a JSON list, where a line may hold many.
    @exclusivity(unchecked) package internal(set) var item: Int?
    @exclusivity(unchecked) package internal(set) var rowID: String?
    @exclusivity(unchecked) package internal(set) var segment: String?
    /// A hash of what its row has in `--user-column`.
    @exclusivity(unchecked) package internal(set) var user: UInt64?
    /// The id itself, only if `DumpOptions.keepsUserIDs`.
    @exclusivity(unchecked) package internal(set) var userID: String?
    /// What its row has in `--token-column`.
    @exclusivity(unchecked) package internal(set) var purchaseToken: String?
    /// What its row has in a column named `signature`.
    @exclusivity(unchecked) package internal(set) var signature: Bytes?
    /// The id of the Pub/Sub message that it was taken out of.
    @exclusivity(unchecked) package internal(set) var messageID: String?
    /// What its row has in each of `DumpOptions.keptColumns`.
    @exclusivity(unchecked) package internal(set) var kept: [JSON] = []
    @exclusivity(unchecked) package internal(set) var arrival: Instant?
    /// Whether the time column holds something that is not a time.
    @exclusivity(unchecked) package internal(set) var hasUnreadableTime: Bool = false
    /// The size in bytes of the receipt as stored, or of its row if the receipt is a JSON object.
    package let size: Int

    init(content: Content, row: Row, size: Int) {
        self.content = content
        self.row = row.bytes
        self.size = size
        line = row.line
        item = row.item
    }
}
