import ReceiptFormats
import ReceiptSchemas
import ReceiptWire

/// One date, in each spelling that its object gives.
struct SpelledDate {
    let document: Receipt
    let twins: Classification.Twins
    let text: Instant?
    let epoch: Instant?
    /// The Pacific clock's time, read as if it were UTC.
    let pacificClock: Instant?

    init(_ twins: Classification.Twins, in document: Receipt, tape: Tape) {
        func time(at index: Int) -> Instant? {
            tape.withSpan(at: index) { Instant($0, isNumber: tape.kind(at: index) == .number) }
        }
        self.document = document
        self.twins = twins
        text = twins.values.text.flatMap(time)
        epoch = twins.values.epoch.flatMap(time)
        pacificClock = twins.values.pacific.flatMap { tape.withSpan(at: $0) { DateText($0)?.instant } }
    }

    /// The schema's fields for the spellings.
    var fields: DateTwins { document.classification.fields(of: twins) }

    func references(to fields: Int?...) -> [FieldReference] {
        fields.compactMap { $0.map { FieldReference(document: document, entity: twins.entity, target: .field($0)) } }
    }
}
