import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// A document in the form that its store gave it, with whatever signs it.
///
/// A new kind conforms to this in a file of its own, and `Unwrapper` gets a line that recognizes it.
protocol Envelope {
    /// The document inside, classified.
    ///
    /// A document that bears no family's marks is taken to be of the `expected` one, so that its faults get names.
    func open(as families: EnvelopeFamilies, expecting expected: Family?) throws(Unreadable) -> Payload
    func signature(in context: SigningContext) -> Signature
    /// What is unusual about the envelope itself.
    var encodings: [Receipt.Encoding] { get }
    /// Whether it is probably a store's, and not other data in the same form, such as a login token.
    func isFromStore(schemas: SchemaSet) -> Bool
}

extension Envelope {
    var encodings: [Receipt.Encoding] { [] }

    func isFromStore(schemas: SchemaSet) -> Bool { true }
}

/// What an envelope holds.
enum Payload {
    /// `undone` is what had to be undone in a copy.
    case classified(Classification, undone: Set<Rewrite> = [])
    /// Of no known family.
    case unrecognized(Value)
}

/// What the check of a signature needs to know besides the envelope.
struct SigningContext {
    let trust: Trust
    /// The opened document, or nil if it is of no known family.
    let receipt: Receipt?
    /// Whether the document lies inside another.
    let isNested: Bool
    /// Stands in for the signing time of a document that has none, as it does in Apple's verifier.
    let now: Instant

    var signingTime: Instant { receipt?.time ?? now }
}
