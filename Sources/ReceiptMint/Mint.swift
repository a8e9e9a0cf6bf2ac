import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// Signs test receipts under throwaway roots. Nothing that it signs is `valid` unless those roots are trusted.
package struct Mint: Sendable {
    package var receiptSigner: TestCertificate
    package var jwsSigner: TestCertificate
    private let appReceipts: Family?

    package init(schemas: SchemaSet, owner: String = "receiptwatch Test") throws(CryptoFailure) {
        receiptSigner = try .newChain(.rsa2048, owner: owner)
        jwsSigner = try .newChain(.p256, owner: owner)
        appReceipts = schemas.family(in: .pkcs7)
    }

    package var rootsPEM: String { receiptSigner.root.pem + jwsSigner.root.pem }

    /// Signs attributes that are named as in the schema, or else by number.
    package func appReceipt(_ attributes: JSON, style: TestCertificate.PKCS7Style = .init()) throws(CryptoFailure)
        -> [UInt8]
    {
        try receiptSigner.pkcs7(attributeSet(attributes, at: ""), style: style)
    }

    package func appReceiptText(_ attributes: JSON) throws(CryptoFailure) -> String {
        Base64.standard.encode(try appReceipt(attributes))
    }

    /// What `--google-key` takes. The receipt signer's key does this job too.
    package var licenceKey: String { Base64.standard.encode(receiptSigner.key.publicKeyInfo) }

    package func playPurchase(_ purchase: JSON) throws(CryptoFailure) -> JSON {
        [
            "purchaseData": purchase.compact,
            "signature": Base64.standard.encode(
                try receiptSigner.key.sign(Array(purchase.compact.utf8), digest: .sha1)),
        ]
    }

    package func jws(_ payload: JSON) throws -> String { try jwsSigner.jws(payload) }

    /// Signs a version 2 notification and the documents inside it that are still plain objects.
    package func notification(_ payload: JSON) throws -> JSON {
        var signed = payload
        for key in ["signedTransactionInfo", "signedRenewalInfo"] {
            if let inner = payload["data"]?[key], inner.members != nil { signed["data"]?[key] = try jws(inner).json }
        }
        return ["signedPayload": try jws(signed)]
    }

    private func attributeSet(_ object: JSON, at path: String) -> [UInt8] {
        let attributes = (object.members ?? []).flatMap { member in
            let field = appReceipts?.field(at: path.member(member.key))
            let type = Int64(field?.attribute ?? Int(member.key) ?? 0)
            return (member.value.array ?? [member.value]).map { value in
                let content =
                    value.members == nil
                    ? Self.encode(value, tag: field?.tag) : attributeSet(value, at: path.member(member.key) + "[]")
                return DER.sequence(DER.integer(type), DER.integer(1), DER.element(.octetString, content))
            }
        }
        return DER.set(attributes)
    }

    /// Raw attributes are given in hexadecimal. A value of the wrong type is written as that type.
    private static func encode(_ value: JSON, tag: BERTag?) -> [UInt8] {
        if let number = value.integer { return DER.integer(Int64(number)) }
        let text = (value.scalarText ?? "").utf8Bytes
        if tag == .octetString, let raw = Hex.decode(text) { return raw }
        return DER.element(tag == .ia5String ? .ia5String : .utf8String, text)
    }
}
