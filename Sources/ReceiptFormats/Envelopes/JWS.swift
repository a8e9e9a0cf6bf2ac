import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// A JSON Web Signature in compact form (RFC 7515): header, payload and signature in base64url, joined by dots.
struct JWS: Envelope {
    let payload: Value
    /// Still in base64url. It is only decoded for a chain that has not been seen before.
    private let header: Bytes
    private let signedText: Bytes
    private let signatureBytes: [UInt8]

    /// `eyJ` is how `{"` starts in base64. Without a dot it is plain base64 of JSON, or a header that was cut off.
    static func mayBe(_ text: Bytes) -> Bool {
        text.hasPrefix("eyJ") && (text.position(of: .dot) != nil || startsWithCertificates(text))
    }

    /// Tells a store's JWS from a login token, even when little of it is left.
    static func startsWithCertificates(_ text: Bytes) -> Bool {
        text.hasPrefix("eyJ") && decodedStart(of: text)[...].contains("\"x5c\"")
    }

    private static func decodedStart(of text: Bytes) -> [UInt8] {
        (try? Base64.url.decode(text.prefix(128).prefix(while: Base64.url.isDigit))) ?? []
    }

    init(_ text: Bytes) throws(Unreadable) {
        guard let firstDot = text.position(of: .dot), let secondDot = text[(firstDot + 1)...].position(of: .dot),
            let payloadBytes = try? Base64.url.decode(text[(firstDot + 1)..<secondDot]),
            let signatureBytes = try? Base64.url.decode(text[(secondDot + 1)...]), Self.isOneWord(text[..<firstDot])
        else { throw Self.diagnose(text) }
        header = text[..<firstDot]
        signedText = text[..<secondDot]
        self.signatureBytes = signatureBytes
        do {
            payload = try Document.json(payloadBytes[...]).root
        } catch {
            guard secondDot > firstDot + 1 else { throw Self.diagnose(text) }
            let isStores = Self.startsWithCertificates(text)
            let failure = Unreadable(error, in: "JWS payload", resemblesReceipt: isStores)
            throw failure.cause == .cutOff
                ? Unreadable(.malformed, place: failure.place, resemblesReceipt: isStores) : failure
        }
    }

    /// Catches a wrapped, escaped or interrupted header at the cost of a few `memchr`s rather than a decoding.
    private static func isOneWord(_ header: Bytes) -> Bool {
        [.space, .newline, .backslash, .percent].allSatisfy { header.position(of: $0) == nil }
    }

    private static func diagnose(_ text: Bytes) -> Unreadable {
        let parts = text.split(separator: .dot, maxSplits: 2, omittingEmptySubsequences: false)
        let stray = parts.lazy.compactMap { $0.firstIndex { !Base64.url.isDigit($0) && $0 != .equals } }.first
        let abridged = text.firstRange(of: "...")?.lowerBound
        var failure =
            (abridged ?? stray).map { NonReceipt.interruption(of: text, at: $0 - text.startIndex) }
            ?? Unreadable(parts.count < 3 ? .cutOff : .malformed, place: "JWS: expected three parts in base64url")
        failure.resemblesReceipt = startsWithCertificates(text)
        return failure
    }

    func isFromStore(schemas: SchemaSet) -> Bool {
        Self.startsWithCertificates(header) || schemas.recognize(payload) != nil
    }

    func open(as families: EnvelopeFamilies, expecting expected: Family?) -> Payload {
        guard let family = families.schemas.recognize(payload)?.family ?? expected else {
            return .unrecognized(payload)
        }
        return .classified(family.classify(payload))
    }

    func signature(in context: SigningContext) -> Signature {
        // Every JWS of Apple's has its time under this key, so a new family can be verified before it is known.
        let statedTime = context.receipt == nil ? payload["signedDate"].flatMap(Instant.init) : nil
        let signingTime = statedTime ?? context.signingTime
        return switch context.trust.chain(ofJWSHeader: header) {
        case .failure(let fault):
            Signature(fault)
        case .success(let chain) where signatureBytes.count != 64:
            Signature(signatureBytes.isEmpty ? .missing : .wrongLength, chain: chain)
        case .success(let chain):
            Signature(by: chain, digest: .sha256, at: signingTime) {
                $0.isValidES256(signatureBytes[...], for: signedText)
            }
        }
    }
}
