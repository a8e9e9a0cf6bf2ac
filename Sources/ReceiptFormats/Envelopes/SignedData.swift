import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// The PKCS#7 container of an app receipt (RFC 5652 section 5).
///
///     ContentInfo ::= SEQUENCE { contentType OID, [0] SignedData }
///     SignedData  ::= SEQUENCE { version INTEGER, digestAlgorithms SET,
///                                SEQUENCE { eContentType OID, [0] OCTET STRING },
///                                certificates [0] OPTIONAL, crls [1] OPTIONAL, signerInfos SET }
struct SignedData: Envelope {
    /// A reader of the signed payload.
    let payload: BERReader
    let isIndefinite: Bool
    let isChunked: Bool
    /// Whether zeros or white space follow it, as a fixed-width column adds.
    let isPadded: Bool

    private let contentType: Bytes
    private let certificates: Bytes
    private let signer: SignerInfo?

    var encodings: [Receipt.Encoding] {
        var encodings: [Receipt.Encoding] = []
        if isIndefinite { encodings.append(.indefiniteLength) }
        if isChunked { encodings.append(.chunkedPayload) }
        if signer?.signedAttributes != nil { encodings.append(.signedAttributes) }
        return encodings
    }

    static func surelyStarts(_ bytes: Bytes) -> Bool {
        bytes.startsLikeASN1 && bytes.prefix(24).contains(OID.signedData.content)
    }

    init(_ bytes: Bytes) throws(Unreadable) {
        do {
            try self.init(parsing: bytes)
        } catch {
            throw Unreadable(error, in: "PKCS#7", resemblesReceipt: Self.surelyStarts(bytes))
        }
    }

    private init(parsing bytes: Bytes) throws(WireError) {
        var file = BERReader(bytes)
        let whole = try file.read(.sequence, "the receipt")
        isIndefinite = whole.isIndefinite
        isPadded = !file.unread.isBlank
        if !file.unread.allSatisfy({ $0 == 0 || $0.isSpace }) { try file.expectEnd(of: "the receipt") }

        var contentInfo = try file.contents(of: whole)
        let type = try contentInfo.read(.objectIdentifier, "the content type")
        guard contentInfo[type.content].isSame(as: OID.signedData.content) else {
            throw type.unexpected(expected: "the content type signedData")
        }
        var explicit = try contentInfo.enter(.context(0), "the content")
        var fields = try explicit.enter(.sequence, "SignedData")
        _ = try fields.read(.integer, "the version")
        _ = try fields.read(.set, "the digest algorithms")

        var encapsulated = try fields.enter(.sequence, "the encapsulated content")
        contentType = try encapsulated.enter(.objectIdentifier, "the payload's type").unread
        var content = try encapsulated.enter(.context(0), "the payload")
        isChunked = content.nextTag == .chunkedOctetString
        payload = try content.enterOctetString("the payload")
        try content.expectEnd(of: "the payload")

        certificates = try fields.readIfPresent(.context(0), "the certificates").map { file[$0.content] } ?? []
        _ = try fields.readIfPresent(.context(1), "the revocation lists")
        var signers = try fields.enter(.set, "the signers")
        signer = signers.isAtEnd ? nil : try SignerInfo(signers.enter(.sequence, "a signer"))
    }

    func open(as families: EnvelopeFamilies, expecting expected: Family?) throws(Unreadable) -> Payload {
        try .bestFit(among: families.attributeDecoders) { decoder throws(Unreadable) in
            let document = try reading("PKCS#7") { () throws(WireError) in try decoder.document(from: payload) }
            return decoder.family.classify(document.root)
        }
    }

    func signature(in context: SigningContext) -> Signature {
        guard let signer else { return Signature(.missing) }
        guard let chain = context.trust.chain(ofPKCS7: certificates, signer: signer.identifier) else {
            return Signature(.noSignerCertificate)
        }
        guard let digest = Digest(signer.digestAlgorithm) else { return Signature(.unsupportedAlgorithm, chain: chain) }
        return Signature(by: chain, digest: digest, at: context.signingTime) { key in
            guard let message = signer.message(for: payload.unread, ofType: contentType, digest: digest) else {
                return false
            }
            return key.isValid(signer.signature, for: message, digest: digest)
        }
    }
}

///     SignerInfo ::= SEQUENCE { version INTEGER, sid, digestAlgorithm SEQUENCE, signedAttrs [0] OPTIONAL,
///                               signatureAlgorithm SEQUENCE, signature OCTET STRING, unsignedAttrs [1] OPTIONAL }
///     Attribute  ::= SEQUENCE { type OID, values SET }
private struct SignerInfo {
    let identifier: Bytes
    let digestAlgorithm: OID
    let signedAttributes: BERReader?
    let signature: Bytes

    init(_ reader: BERReader) throws(WireError) {
        var fields = reader
        _ = try fields.read(.integer, "the signer's version")
        identifier = reader[try fields.read("the signer's identifier").encoding]
        var algorithm = try fields.enter(.sequence, "the digest algorithm")
        digestAlgorithm = OID(content: try algorithm.enter(.objectIdentifier, "the digest algorithm").unread)
        signedAttributes = fields.nextTag == .context(0) ? try fields.enter(.context(0), "the signed attributes") : nil
        _ = try fields.read(.sequence, "the signature algorithm")
        signature = try fields.enterOctetString("the signature").unread
    }

    /// The bytes that were signed: the payload, or attributes that vouch for it. Nil if they vouch for another.
    func message(for payload: Bytes, ofType type: Bytes, digest: Digest) -> Bytes? {
        guard let signedAttributes else { return payload }
        guard let hash = digest.hash(payload), (try? values(of: .messageDigest)) == [hash[...]],
            (try? values(of: .contentType)) == [type]
        else { return nil }
        return DER.element(.set, signedAttributes.unread)[...]
    }

    private func values(of type: OID) throws(WireError) -> [Bytes] {
        var found: [Bytes] = []
        guard var attributes = signedAttributes else { return found }
        while !attributes.isAtEnd {
            var attribute = try attributes.enter(.sequence, "a signed attribute")
            guard try attribute.enter(.objectIdentifier, "its type").unread == type.content else { continue }
            var values = try attribute.enter(.set, "its values")
            while !values.isAtEnd { found.append(attributes[try values.read("a value").content]) }
        }
        return found
    }
}
