import CCrypto
import ReceiptWire

/// libcrypto could not do something that should always work.
package struct CryptoFailure: Error, CustomStringConvertible {
    let task: String

    package var description: String { "libcrypto could not \(task)" }
}

/// A private key, for signing test receipts and API tokens. libcrypto only reads it, so threads can share it.
package final class SigningKey: @unchecked Sendable {
    package enum Algorithm: Sendable {
        case rsa2048, p256
    }

    private let key: OpaquePointer
    package let algorithm: Algorithm

    package init(_ algorithm: Algorithm) throws(CryptoFailure) {
        guard let key = algorithm == .rsa2048 ? rw_generate_rsa(2048) : rw_generate_ec("P-256") else {
            throw CryptoFailure(task: "generate a key")
        }
        self.key = key
        self.algorithm = algorithm
    }

    /// An unencrypted RSA or P-256 key in PEM. An RSA key of any size counts as `rsa2048`.
    package init?(pem: Bytes) {
        defer { ERR_clear_error() }
        guard pem.count < 1 << 20,
            let key = pem.withUnsafeBytes({ rw_read_private_key($0.baseAddress, Int32($0.count)) })
        else { return nil }
        EVP_PKEY_up_ref(key)
        let half = PublicKey(owning: key)
        guard half.isRSA || half.isP256 else {
            EVP_PKEY_free(key)
            return nil
        }
        self.key = key
        algorithm = half.isRSA ? .rsa2048 : .p256
    }

    deinit { EVP_PKEY_free(key) }

    /// The public half, as a DER SubjectPublicKeyInfo.
    package var publicKeyInfo: [UInt8] {
        var encoded: UnsafeMutablePointer<UInt8>?
        let size = i2d_PUBKEY(key, &encoded)
        defer { rw_free(encoded) }
        return [UInt8](copying: encoded, count: size)
    }

    /// The whole key, unencrypted.
    package var pem: String {
        var encoded: UnsafeMutablePointer<UInt8>?
        let size = rw_write_private_key(key, &encoded)
        defer { rw_free(encoded) }
        return PEM.text([UInt8](copying: encoded, count: size), label: "PRIVATE KEY")
    }

    /// A PKCS#1 v1.5 or DER-encoded ECDSA signature.
    package func sign(_ message: [UInt8], digest: Digest) throws(CryptoFailure) -> [UInt8] {
        let context = EVP_MD_CTX_new()
        defer { EVP_MD_CTX_free(context) }
        var size = Int(EVP_PKEY_get_size(key))
        var signature = [UInt8](repeating: 0, count: size)
        guard EVP_DigestSignInit(context, nil, digest.method, nil, key) == 1,
            EVP_DigestSign(context, &signature, &size, message, message.count) == 1
        else { throw CryptoFailure(task: "sign with \(digest.rawValue)") }
        return Array(signature.prefix(size))
    }

    /// A JWS in compact form. It is signed with ES256 or RS256, as the key allows, whatever `header` says.
    package func jws(header: JSON, payload: JSON) throws -> String {
        let signed = [header, payload].map { Base64.url.encode($0.compact.utf8) }.joined(separator: ".")
        let message = Array(signed.utf8)
        return signed + "."
            + Base64.url.encode(try algorithm == .p256 ? signES256(message) : sign(message, digest: .sha256))
    }

    /// An ES256 signature as JWS spells it: 32 bytes of r, then 32 of s.
    private func signES256(_ message: [UInt8]) throws -> [UInt8] {
        var encoded = BERReader(try sign(message, digest: .sha256)[...])
        var halves = try encoded.enter(.sequence, "an ECDSA signature")
        return try (0..<2).flatMap { _ in
            (repeatElement(0, count: 32) + (try halves.enter(.integer, "half a signature").unread)).suffix(32)
        }
    }
}
