import ReceiptFormats
import ReceiptSchemas
import ReceiptWire

/// One date, in each spelling that its object gives.
struct SpelledDate {
    /// Not counted, for the same reason as in `Purchase`.
    unowned(unsafe) let document: Receipt
    let twins: Classification.Twins

    var text: Instant? { twins.text }
    var epoch: Instant? { twins.epoch }

    /// The schema's fields for the spellings.
    var fields: DateTwins { document.classification.fields(of: twins) }

    func references(to fields: Int?...) -> [FieldReference] {
        fields.compactMap { $0.map { FieldReference(document: document, entity: twins.entity, target: .field($0)) } }
    }
}
