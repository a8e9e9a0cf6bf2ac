import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// The envelope of Amazon's Simple Notification Service. The address of its certificate is never fetched.
struct SNSMessage: Envelope {
    private let envelope: Value
    private let document: Value
    private let family: Family

    /// Nil unless it holds a family that is signed so. Teams also send other stores' receipts through their own topics.
    init?(_ envelope: Value, schemas: SchemaSet) {
        guard envelope["TopicArn"] != nil, let message = envelope["Message"] else { return nil }
        // One of Amazon's own examples has a comma before its closing brace.
        let inner =
            message.kind == .object
            ? message : (try? Document.json(message.bytes).root) ?? Self.withoutLastComma(message.bytes)
        // A confirmation has only a sentence as its message.
        let document = inner ?? envelope
        guard let family = schemas.recognize(document)?.family, family.signing == .amazonSNS else { return nil }
        (self.envelope, self.document, self.family) = (envelope, document, family)
    }

    private static func withoutLastComma(_ text: Bytes) -> Value? {
        let members = text.trimmed.dropLast().trimmed
        return members.last == .comma ? try? Document.json(members.dropLast() + [.closeBrace]).root : nil
    }

    var id: String? { envelope["MessageId"]?.json.string }

    func open(as families: EnvelopeFamilies, expecting expected: Family?) -> Payload {
        .classified(family.classify(document))
    }

    func signature(in context: SigningContext) -> Signature {
        let keys = context.trust.keys(for: .amazonSNS, app: nil)
        // Whoever gives a certificate expects signatures, and a forger could otherwise just leave it out.
        guard let encoded = envelope["Signature"], encoded.kind == .string else {
            return keys.isEmpty ? .unsigned : Signature(.missing)
        }
        // A message that was stored already parsed has lost the text that was signed.
        guard !keys.isEmpty, envelope["Message"]?.kind == .string else { return .unchecked }
        let digests: [String?: Digest] = ["1": .sha1, "2": .sha256]
        guard let digest = digests[envelope["SignatureVersion"]?.text] else { return Signature(.unsupportedAlgorithm) }
        guard let signature = (try? Base64.standard.decode(encoded.bytes))?.nonEmpty else { return Signature(.missing) }
        let signed = SNSText.signed(in: envelope.json)
        return Signature(byAnyOf: keys, digest: digest) { $0.isValid(signature[...], for: signed, digest: digest) }
    }
}
