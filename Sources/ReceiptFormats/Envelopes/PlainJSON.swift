import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// JSON that no envelope encloses. A signature may have come beside it.
struct PlainJSON: Envelope {
    let document: Value
    let family: Family?
    var detachedSignature: DetachedSignature?

    func open(as families: EnvelopeFamilies, expecting expected: Family?) -> Payload {
        guard let family = family ?? expected else { return .unrecognized(document) }
        return .classified(family.classify(document, isDecoded: true))
    }

    func signature(in context: SigningContext) -> Signature {
        guard let detachedSignature, let receipt = context.receipt, receipt.family.hasDetachedSignature,
            !context.isNested
        else { return .unsigned }
        return detachedSignature.signature(of: document, by: context.trust.keys(forApp: receipt.bundleID))
    }

    func isFromStore(schemas: SchemaSet) -> Bool { family != nil }
}
