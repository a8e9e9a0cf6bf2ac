import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// An iOS 6 receipt: a text property list whose `purchase-info` is another one in base64.
///
///     signature = base64(version byte, RSA signature, certificate length in 4 bytes, certificate)
///
/// What is signed is the version byte followed by the decoded `purchase-info`.
struct TransactionReceipt: Envelope {
    /// The outer list, with `purchase-info` opened in place.
    let document: Document
    private let purchaseInfo: Bytes
    private let signatureBlob: Bytes?

    private static let signatureSizes: [UInt8: Int] = [2: 128, 3: 256]

    static func mayBe(_ text: Bytes) -> Bool {
        let firstKey = text.dropFirst().drop(while: \.isSpace).prefix(64)
        return text.first == .openBrace && firstKey.first { $0 == .equals || $0 == .colon } == .equals
    }

    init(_ text: Bytes) throws(Unreadable) {
        let outer = try reading("property list") { () throws(WireError) in try Document.propertyList(text).root }
        guard let encoded = outer["purchase-info"], encoded.kind == .string else {
            throw Unreadable(
                .malformed, place: "property list: expected purchase-info", resemblesReceipt: outer["signature"] != nil)
        }
        let purchaseInfo = try reading("purchase-info") { () throws(WireError) in try Self.decode(encoded) }
        let inner = try reading("purchase-info") { () throws(WireError) in try Document.propertyList(purchaseInfo) }
        var builder = DocumentBuilder(expectedBytes: text.count)
        builder.addContainer(.object) { builder in
            for (key, value) in outer.members {
                builder.addKey(key.bytes)
                // Any earlier purchase-info is not the one whose signature is checked, so it must not be believed.
                let isDecoy = value.index != encoded.index && key.bytes == "purchase-info".utf8Bytes
                if isDecoy {
                    builder.add(.null, [])
                } else {
                    builder.addCopy(of: value.index == encoded.index ? inner.root : value)
                }
            }
        }
        document = builder.finish()
        self.purchaseInfo = purchaseInfo
        signatureBlob = outer["signature"].flatMap { try? Self.decode($0) }
    }

    private static func decode(_ value: Value) throws(WireError) -> Bytes {
        try Base64.standard.decode(Base64Repair(value.bytes).text)[...]
    }

    func open(as families: EnvelopeFamilies, expecting expected: Family?) throws(Unreadable) -> Payload {
        try .bestFit(among: families.plistFamilies) { $0.classify(document.root) }
    }

    /// These receipts have no signing time, so none is compared.
    func signature(in context: SigningContext) -> Signature {
        guard let signatureBlob, let version = signatureBlob.first else { return Signature(.missing) }
        guard let size = Self.signatureSizes[version] else { return Signature(.unsupportedAlgorithm) }
        guard let chain = context.trust.chain(ofLoneLeaf: signatureBlob.dropFirst(1 + size + 4)) else {
            return Signature(.noSignerCertificate)
        }
        return Signature(by: chain, digest: .sha1, at: chain.leaf.notBefore) { key in
            key.isValid(signatureBlob.dropFirst().prefix(size), for: [version] + purchaseInfo, digest: .sha1)
        }
    }
}
