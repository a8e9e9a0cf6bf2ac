import CCrypto
import Foundation
import ReceiptWire

/// An X.509 certificate, parsed by libcrypto. Nothing changes it afterwards, so threads can share it.
package final class Certificate: @unchecked Sendable {
    let handle: OpaquePointer

    /// SHA-256 of the DER encoding, in hexadecimal.
    package let fingerprint: String
    /// The start of the same, which is quicker to compare.
    package let shortFingerprint: UInt64
    /// The subject's common name. Whoever made the certificate chose it.
    package let name: String
    package let issuerName: String
    package let notBefore: Instant
    package let notAfter: Instant
    package let publicKey: PublicKey

    package init?(der: Bytes) {
        defer { ERR_clear_error() }
        let parsed = der.withUnsafeBufferPointer { buffer in
            var cursor = buffer.baseAddress
            return d2i_X509(nil, &cursor, buffer.count)
        }
        guard let parsed, let hash = Digest.sha256.hash(der),
            let notBefore = Self.instant(X509_get0_notBefore(parsed)),
            let notAfter = Self.instant(X509_get0_notAfter(parsed)), let key = X509_get_pubkey(parsed)
        else {
            X509_free(parsed)
            return nil
        }
        handle = parsed
        fingerprint = Hex.encode(hash)
        shortFingerprint = hash[...].withSpan { $0.word(at: 0) }
        name = Self.commonName(in: X509_get_subject_name(parsed))
        issuerName = Self.commonName(in: X509_get_issuer_name(parsed))
        self.notBefore = notBefore
        self.notAfter = notAfter
        publicKey = PublicKey(owning: key)
    }

    deinit { X509_free(handle) }

    /// Every certificate of a PEM file, or the one of a DER file. Nil if there is none, or one is damaged.
    package static func all(in file: Bytes) -> [Certificate]? {
        if let binary = Certificate(der: file) { return [binary] }
        let blocks = PEM.certificates(in: file)
        let certificates = blocks.compactMap { $0.flatMap { Certificate(der: $0[...]) } }
        return !blocks.isEmpty && certificates.count == blocks.count ? certificates : nil
    }

    func hasExtension(_ oid: OID) -> Bool {
        guard let object = OBJ_txt2obj(oid.description, 1) else { return false }
        defer { ASN1_OBJECT_free(object) }
        return X509_get_ext_by_OBJ(handle, object, -1) >= 0
    }

    /// Whether a CMS SignerIdentifier (RFC 5652 section 5.3), given as DER, names this certificate.
    package func isNamed(by identifier: Bytes) -> Bool {
        var issuer: UnsafeMutablePointer<UInt8>?
        var serial: UnsafeMutablePointer<UInt8>?
        defer {
            rw_free(issuer)
            rw_free(serial)
        }
        let issuerSize = i2d_X509_NAME(X509_get_issuer_name(handle), &issuer)
        let serialSize = i2d_ASN1_INTEGER(X509_get0_serialNumber(handle), &serial)
        let byIssuer = DER.sequence(
            [UInt8](copying: issuer, count: issuerSize), [UInt8](copying: serial, count: serialSize))
        if identifier.elementsEqual(byIssuer) { return true }
        guard let keyID = X509_get0_subject_key_id(handle) else { return false }
        let keyBytes = [UInt8](copying: ASN1_STRING_get0_data(keyID), count: ASN1_STRING_length(keyID))
        return identifier.elementsEqual(DER.element(BERTag(0x80), keyBytes))
    }

    private static func commonName(in name: OpaquePointer?) -> String {
        let entry = X509_NAME_get_entry(name, X509_NAME_get_index_by_NID(name, NID_commonName, -1))
        var text: UnsafeMutablePointer<UInt8>?
        let size = ASN1_STRING_to_UTF8(&text, X509_NAME_ENTRY_get_data(entry))
        defer { rw_free(text) }
        return [UInt8](copying: text, count: size)[...].text.shortened(to: 100)
    }

    private static func instant(_ time: UnsafePointer<ASN1_TIME>?) -> Instant? {
        var parts = tm()
        guard let time, ASN1_TIME_to_tm(time, &parts) == 1 else { return nil }
        let day = Day(year: Int(parts.tm_year) + 1900, month: Int(parts.tm_mon) + 1, day: Int(parts.tm_mday))
        return day?.start.adding(seconds: Int(parts.tm_hour * 3600 + parts.tm_min * 60 + parts.tm_sec))
    }
}
