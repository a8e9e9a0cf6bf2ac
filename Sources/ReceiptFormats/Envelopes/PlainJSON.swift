import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// JSON that no envelope encloses, or an XML or form body, which reads as JSON does. A signature may have come beside it.
struct PlainJSON: Envelope {
    let document: Value
    let family: Family?
    var detachedSignature: DetachedSignature?
    let mayBeCopy: Bool

    func open(as families: EnvelopeFamilies, expecting expected: Family?) -> Payload {
        let classification = (family ?? expected)?.classify(document, isDecoded: true)
        let isSignedText = detachedSignature?.text != nil && family?.hasDetachedSignature == true
        if mayBeCopy, !isSignedText, let copy = families.schemas.restore(copy: document, asItStands: classification) {
            return .classified(copy.classification, undone: copy.undone)
        }
        return classification.map { .classified($0) } ?? .unrecognized(document)
    }

    func signature(in context: SigningContext) -> Signature {
        guard let detachedSignature, let receipt = context.receipt, let signing = receipt.family.signing,
            receipt.family.hasDetachedSignature, !context.isNested
        else { return .unsigned }
        return detachedSignature.signature(
            of: receipt.classification.root, signing: signing,
            by: context.trust.keys(for: signing, app: receipt.bundleID))
    }

    func isFromStore(schemas: SchemaSet) -> Bool {
        family != nil || (mayBeCopy && schemas.restore(copy: document, asItStands: nil) != nil)
    }
}
