import ReceiptTrust
import ReceiptWire

/// A key and its certificate, in a chain that is laid out like Apple's but ends at a throwaway root.
package final class TestCertificate: Sendable {
    package enum Purpose: Sendable {
        case root, intermediate, leaf
    }

    /// 2012-01-01 and 2049-01-01.
    package static let longValidity: ClosedRange<Day> = Day(number: 15_340)...Day(number: 28_855)

    package static let validityRule: String =
        "the clock must stay between \(longValidity.lowerBound) and \(longValidity.upperBound), while the test root is valid"

    package static func canSign(at time: Instant) -> Bool {
        (longValidity.lowerBound..<longValidity.upperBound).contains(time.day)
    }

    package let der: [UInt8]
    package let key: SigningKey
    private let issuer: TestCertificate?
    private let subject: [UInt8]
    private let serial: [UInt8]

    /// - Parameters:
    ///   - purpose: Its place in a chain.
    ///   - name: The subject's common name.
    ///   - key: The subject's key.
    ///   - issuer: Nil for a certificate that signs itself.
    ///   - validity: From the start of the first day to the start of the last.
    ///   - isMarked: Whether it bears Apple's marker for its purpose.
    ///   - isAuthority: Whether it may issue certificates, where that should differ from what its purpose implies.
    package init(
        _ purpose: Purpose, name: String, key: SigningKey, issuer: TestCertificate?,
        validity: ClosedRange<Day> = longValidity, isMarked: Bool = true, isAuthority: Bool? = nil
    ) throws(CryptoFailure) {
        let subject = DER.sequence(
            DER.set([DER.sequence(DER.identifier(OID(2, 5, 4, 3)), DER.element(.utf8String, name.utf8))]))
        let keyID = Self.id(of: key)
        let isAuthority = isAuthority ?? (purpose != .leaf)
        var extensions = [
            Self.certificateExtension(OID(2, 5, 29, 19), critical: true, DER.sequence(isAuthority ? Self.yes : [])),
            Self.certificateExtension(
                OID(2, 5, 29, 15), critical: true, DER.element(.bitString, isAuthority ? [1, 0x06] : [7, 0x80])),
            Self.certificateExtension(OID(2, 5, 29, 14), DER.element(.octetString, keyID)),
            Self.certificateExtension(
                OID(2, 5, 29, 35), DER.sequence(DER.element(BERTag(0x80), Self.id(of: issuer?.key ?? key)))),
        ]
        if isMarked, purpose != .root {
            extensions.append(
                Self.certificateExtension(
                    purpose == .leaf ? ApplePKI.leafMarker : ApplePKI.intermediateMarker, Self.null))
        }
        serial = DER.integer(Int64(StableHash.of(name, Hex.encode(keyID), "\(validity)") >> 1))
        let signingKey = issuer?.key ?? key
        let algorithm =
            signingKey.algorithm == .rsa2048
            ? DER.sequence(DER.identifier(OID(1, 2, 840, 113549, 1, 1, 11)), Self.null)
            : DER.sequence(DER.identifier(OID(1, 2, 840, 10045, 4, 3, 2)))
        let body = DER.sequence(
            DER.element(.context(0), DER.integer(2)), serial, algorithm, issuer?.subject ?? subject,
            DER.sequence(Self.time(validity.lowerBound), Self.time(validity.upperBound)), subject, key.publicKeyInfo,
            DER.element(.context(3), DER.element(.sequence, Array(extensions.joined()))))
        der = DER.sequence(body, algorithm, DER.element(.bitString, [0] + (try signingKey.sign(body, digest: .sha256))))
        self.key = key
        self.issuer = issuer
        self.subject = subject
    }

    /// Opens what `keyFile` gave. Nil unless the certificate names both this key and that of `issuer`.
    init?(keyFile: Bytes, issuer: TestCertificate?) {
        guard let key = SigningKey(pem: keyFile), case let der?? = PEM.certificates(in: keyFile).first,
            let (serial, subject) = try? Self.names(in: der), der.contains(key.publicKeyInfo),
            der.contains(Self.id(of: issuer?.key ?? key))
        else { return nil }
        self.der = der
        self.key = key
        self.issuer = issuer
        self.subject = subject
        self.serial = serial
    }

    /// The key, and then the certificate.
    var keyFile: String { key.pem + pem }

    private static func id(of key: SigningKey) -> [UInt8] {
        Array((Digest.sha256.hash(key.publicKeyInfo[...]) ?? []).prefix(20))
    }

    ///     TBSCertificate ::= SEQUENCE { version, serialNumber, signature, issuer, validity, subject, … }
    private static func names(in der: [UInt8]) throws -> (serial: [UInt8], subject: [UInt8]) {
        var outer = BERReader(der[...])
        var certificate = try outer.enter(.sequence, "a certificate")
        var body = try certificate.enter(.sequence, "a certificate's body")
        let fields = try (0..<6).map { _ in try body.read("a certificate's field") }
        return (Array(body[fields[1].encoding]), Array(body[fields[5].encoding]))
    }

    /// A new intermediate under this root, and a leaf under that. Returns the leaf.
    func newSigner(_ algorithm: SigningKey.Algorithm, owner: String) throws(CryptoFailure) -> TestCertificate {
        let kind = algorithm == .rsa2048 ? "RSA" : "ECC"
        let middle = try TestCertificate(
            .intermediate, name: "\(owner) \(kind) Intermediate", key: SigningKey(algorithm), issuer: self)
        return try TestCertificate(.leaf, name: "\(owner) \(kind) Signer", key: SigningKey(algorithm), issuer: middle)
    }

    /// This certificate, then its issuers.
    package var chain: [TestCertificate] { [self] + (issuer?.chain ?? []) }
    package var root: TestCertificate { issuer?.root ?? self }

    package var pem: String { PEM.text(der, label: "CERTIFICATE") }

    var issuerAndSerial: [UInt8] { DER.sequence(issuer?.subject ?? subject, serial) }

    static let null: [UInt8] = DER.element(.null, [])
    private static let yes: [UInt8] = DER.element(.boolean, [0xFF])

    private static func certificateExtension(_ oid: OID, critical: Bool = false, _ value: [UInt8]) -> [UInt8] {
        DER.sequence(DER.identifier(oid), critical ? yes : [], DER.element(.octetString, value))
    }

    /// RFC 5280 wants two-digit years until 2049.
    private static func time(_ day: Day) -> [UInt8] {
        let digits = day.description.utf8.filter(\.isDigit) + "000000Z".utf8
        return day.components.year < 2050
            ? DER.element(.utcTime, digits.dropFirst(2)) : DER.element(.generalizedTime, digits)
    }
}
