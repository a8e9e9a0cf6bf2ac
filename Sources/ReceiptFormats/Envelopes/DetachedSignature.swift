import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// JSON with a signature beside it, as Google Play and Huawei give a purchase to the device: RSA over the exact text.
struct DetachedSignature {
    /// In base64.
    let signature: Bytes
    /// The document as it was stored, or nil if it was stored already parsed.
    let text: Bytes?

    private static let documentKeys: [String] = [
        "purchaseData", "data", "json", "originalJson", "signedData", "INAPP_PURCHASE_DATA",
        "purchaseTokenData", "inappPurchaseData", "inAppPurchaseData",
    ]
    private static let signatureKeys: [String] = [
        "signature", "dataSignature", "INAPP_DATA_SIGNATURE", "inAppDataSignature", "inAppSignature",
    ]

    /// The two halves, if `object` has them under the usual keys. A row may have lost its signature.
    static func pair(in object: Value) -> (document: Value, signature: Bytes?)? {
        guard
            let document = documentKeys.lazy.compactMap({ object[$0] }).first(where: {
                $0.kind == .object || $0.bytes.trimmed.first == .openBrace
            })
        else { return nil }
        return (document, signatureKeys.lazy.compactMap { object[$0] }.first { $0.kind == .string }?.bytes)
    }

    /// A failure only proves forgery if the text is as the store would have written it.
    func signature(of document: Value, signing: Family.Signing, by keys: [PublicKey]) -> Signature {
        guard !keys.isEmpty else { return .unchecked }
        guard
            let bytes = (try? Base64.standard.decode(Base64Repair(PercentEncoding.decode(signature)[...]).text))?
                .nonEmpty
        else {
            return Signature(.missing)
        }
        func check(_ message: Bytes) -> Signature {
            let digest: Digest = signing == .sha1 ? .sha1 : .sha256
            return Signature(byAnyOf: keys, digest: digest) { key in
                // An app can ask Huawei for either padding.
                key.isValid(bytes[...], for: message, digest: digest)
                    || (signing == .sha256 && key.isValidPSS(bytes[...], for: message))
            }
        }
        if let exact = text.map(check), exact.state != .invalid { return exact }

        let compact = document.json.compact
        let rewritings = [compact, compact.replacing("/", with: "\\/")].map(\.utf8Bytes)
        if let restored = Set(rewritings).subtracting([text ?? []]).lazy.map(check).first(where: {
            $0.state != .invalid
        }) {
            return restored
        }
        guard let text, !Self.isReformatted(text), Self.isInStoreOrder(document.members.map(\.key.text)) else {
            return .unchecked
        }
        return Signature(.mismatch)
    }

    /// Whether there is white space between tokens.
    private static func isReformatted(_ text: Bytes) -> Bool {
        var isInString = false
        var isEscaped = false
        return text.contains { byte in
            defer {
                isInString = isInString != (byte == .quote && !isEscaped)
                isEscaped = byte == .backslash && !isEscaped
            }
            return !isInString && byte.isSpace
        }
    }

    /// Databases and libraries sort keys, or put them in order of their hashes.
    private static func isInStoreOrder(_ keys: [String]) -> Bool {
        let leading = ["orderId", "packageName", "productId", "purchaseTime", "purchaseState", "purchaseToken"]
        return keys.filter(leading.contains) == leading.filter(keys.contains)
    }
}
