import ReceiptTrust
import ReceiptWire

/// Signs payloads in each of Apple's envelopes.
extension TestCertificate {
    package struct PKCS7Style: Sendable {
        package var digest: Digest
        /// Indefinite lengths and a payload in chunks, as Xcode writes.
        package var usesBER: Bool
        package var signsAttributes: Bool

        package init(digest: Digest = .sha256, usesBER: Bool = false, signsAttributes: Bool = false) {
            self.digest = digest
            self.usesBER = usesBER
            self.signsAttributes = signsAttributes
        }
    }

    package func pkcs7(_ payload: [UInt8], style: PKCS7Style = PKCS7Style()) throws(CryptoFailure) -> [UInt8] {
        func wrap(_ tag: BERTag, _ parts: [UInt8]...) -> [UInt8] {
            style.usesBER ? DER.indefinite(tag, Array(parts.joined())) : DER.element(tag, Array(parts.joined()))
        }
        let digestAlgorithm = DER.sequence(DER.identifier(style.digest.oid), Self.null)
        let hash = DER.element(.octetString, style.digest.hash(payload[...]) ?? [])
        let attributes =
            DER.sequence(DER.identifier(.contentType), DER.set([DER.identifier(.data)]))
            + DER.sequence(DER.identifier(.messageDigest), DER.set([hash]))
        let signature = try key.sign(
            style.signsAttributes ? DER.element(.set, attributes) : payload, digest: style.digest)
        let signer = DER.sequence(
            DER.integer(1), issuerAndSerial, digestAlgorithm,
            style.signsAttributes ? DER.element(.context(0), attributes) : [],
            DER.sequence(DER.identifier(.rsaEncryption), Self.null), DER.element(.octetString, signature))
        let chunks = stride(from: 0, to: payload.count, by: 256).lazy.flatMap {
            DER.element(.octetString, payload[$0...].prefix(256))
        }
        let content = style.usesBER ? wrap(.chunkedOctetString, Array(chunks)) : DER.element(.octetString, payload)
        let signedData = wrap(
            .sequence, DER.integer(1), DER.set([digestAlgorithm]),
            wrap(.sequence, DER.identifier(.data), wrap(.context(0), content)),
            wrap(.context(0), chain.flatMap(\.der)), DER.set([signer]))
        return wrap(.sequence, DER.identifier(.signedData), wrap(.context(0), signedData))
    }

    package var jwsHeader: JSON { ["alg": "ES256", "x5c": chain.map { Base64.standard.encode($0.der) }] }

    package func jws(_ payload: JSON) throws -> String { try key.jws(header: jwsHeader, payload: payload) }

    /// An iOS 6 receipt, before its outer base64. An empty `signature` is filled with one of version 3.
    package func transactionReceipt(_ list: JSON) throws(CryptoFailure) -> String {
        let info = Array(Self.propertyList(list["purchase-info"] ?? [:]).utf8)
        let size = [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: der.count >> $0) }
        let blob = [3] + (try key.sign([3] + info, digest: .sha1)) + size + der
        return Self.propertyList(
            list.changing("purchase-info") { $0.map { _ in Base64.standard.encode(info).json } }
                .changing("signature") { $0?.string == "" ? Base64.standard.encode(blob).json : $0 })
    }

    private static func propertyList(_ value: JSON) -> String {
        if let items = value.array { return "(\(items.map(propertyList).joined(separator: ", ")))" }
        guard let members = value.members else { return (value.scalarText ?? "").json.compact }
        return "{\n" + members.map { "\t\($0.key.json.compact) = \(propertyList($0.value));\n" }.joined() + "}"
    }
}
