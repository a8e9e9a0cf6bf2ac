import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// Puts drafts into their envelopes under a test root. Nothing that it signs is `valid` unless that root is trusted.
package struct Mint: Sendable {
    static let amazonTopic: String = "arn:aws:sns:us-east-1:000000000000:example"

    package var root: TestRoot
    package let schemas: SchemaSet
    /// JSON families come as a JWS if some other family holds them as a signed document.
    private let signedFamilies: Set<String>

    package init(root: TestRoot, schemas: SchemaSet) {
        self.root = root
        self.schemas = schemas
        signedFamilies = Set(schemas.families.flatMap { $0.fields.flatMap(\.documents) })
    }

    /// The record as a server would receive it: text for a signed format, and otherwise an object.
    package func seal(_ draft: Draft) throws -> JSON {
        let sealed = try envelope(of: draft)
        switch draft.family.name {
        case FamilyName.notificationV2:
            return ["signedPayload": sealed]
        case FamilyName.playNotification:
            let message: JSON = [
                "data": Base64.standard.encode(sealed.compact.utf8),
                "messageId": String(StableHash.of(sealed.compact) >> 11),
            ]
            return ["message": message, "subscription": "projects/example/subscriptions/play"]
        default:
            return sealed
        }
    }

    /// The same, as one line of a dump.
    package func record(_ draft: Draft) throws -> String {
        let sealed = try seal(draft)
        return sealed.string ?? sealed.compact
    }

    package func seal(_ payload: JSON, as family: String) throws -> JSON {
        try seal(Draft(payload, of: family, in: schemas))
    }

    /// Signs attributes that are named as in the schema, or else by number.
    package func appReceipt(_ attributes: JSON, style: TestCertificate.PKCS7Style = .init()) throws(CryptoFailure)
        -> [UInt8]
    {
        try root.receiptSigner.pkcs7(
            AttributeEncoder(family: schemas.families(in: .pkcs7).first).encode(attributes), style: style)
    }

    package func jws(_ payload: JSON) throws -> String { try root.jwsSigner.jws(payload) }

    private func envelope(of draft: Draft) throws -> JSON {
        let payload = try draft.mappingNestedDocuments(envelope)
        switch draft.family.envelope {
        case .pkcs7:
            return Base64.standard.encode(try appReceipt(payload, style: draft.style)).json
        case .plist:
            return Base64.standard.encode(try root.ios6Signer.transactionReceipt(payload).utf8).json
        case .json:
            if let signing = draft.family.signing { return try signed(payload, by: signing) }
            return switch draft.family.syntax {
            case .xml: XMLNames.xml(of: payload).json
            case .form: FormBody.text(of: payload).json
            case .json: signedFamilies.contains(draft.family.name) ? try jws(payload).json : payload
            }
        }
    }

    private func signed(_ payload: JSON, by signing: Family.Signing) throws -> JSON {
        func signature(of text: Bytes, _ digest: Digest) throws -> String {
            Base64.standard.encode(try root.receiptSigner.key.sign(Array(text), digest: digest))
        }
        switch signing {
        case .sha1:
            return ["purchaseData": payload.compact, "signature": try signature(of: payload.compact.utf8Bytes, .sha1)]
        case .sha256:
            return [
                "inAppPurchaseData": payload.compact,
                "inAppDataSignature": try signature(of: payload.compact.utf8Bytes, .sha256),
            ]
        case .amazonSNS:
            var random = SeededRandom(seed: StableHash.of(payload.compact))
            let time = Instant(milliseconds: Int64(payload["timestamp"]?.integer ?? 0))
            let notification: JSON = [
                "Type": "Notification", "MessageId": random.uuid(), "TopicArn": Self.amazonTopic,
                "Message": payload.compact, "Timestamp": time,
            ]
            // A confirmation is its own envelope.
            let envelope = payload["TopicArn"] == nil ? notification : payload
            return envelope.overlaid(with: [
                "SignatureVersion": "2", "Signature": try signature(of: SNSText.signed(in: envelope), .sha256),
                "SigningCertURL": "https://sns.example/amazon.pem",
            ])
        }
    }
}
