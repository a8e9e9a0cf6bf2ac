import CCrypto
import ReceiptWire
import Synchronization

/// An RSA or elliptic-curve key that checks signatures. libcrypto only reads it, so threads can share it.
package final class PublicKey: @unchecked Sendable {
    /// A context that is set up for one digest, and is used by one thread at a time.
    private struct Verifier: @unchecked Sendable {
        let digest: Digest
        let context: OpaquePointer
    }

    private let key: OpaquePointer
    /// Setting up a context costs a fifth of an RSA check, so they are kept between checks.
    private let idleVerifiers: Mutex<[Verifier]> = Mutex([])

    package let isRSA: Bool
    let isP256: Bool

    init(owning key: OpaquePointer) {
        self.key = key
        isRSA = EVP_PKEY_is_a(key, "RSA") == 1
        var curve = [CChar](repeating: 0, count: 64)
        isP256 =
            EVP_PKEY_get_group_name(key, &curve, curve.count, nil) == 1 && OBJ_sn2nid(curve) == NID_X9_62_prime256v1
    }

    /// A SubjectPublicKeyInfo in base64, as the Play Console shows it, or in PEM.
    package convenience init?(text: Bytes) {
        defer { ERR_clear_error() }
        let lines = text.split(whereSeparator: \.isLineBreak).filter { !$0.contains("-----") }
        guard let der = try? Base64.standard.decode(lines.joined().filter { Base64.standard.isDigit($0) }[...]) else {
            return nil
        }
        let key = der.withUnsafeBufferPointer { buffer in
            var cursor = buffer.baseAddress
            return d2i_PUBKEY(nil, &cursor, buffer.count)
        }
        guard let key else { return nil }
        self.init(owning: key)
    }

    deinit {
        idleVerifiers.withLock { for verifier in $0 { EVP_PKEY_CTX_free(verifier.context) } }
        EVP_PKEY_free(key)
    }

    /// Checks a PKCS#1 v1.5 or DER-encoded ECDSA signature.
    package func isValid(_ signature: Bytes, for message: Bytes, digest: Digest) -> Bool {
        guard let hash = digest.hash(message), let verifier = takeVerifier(for: digest) else { return false }
        defer { idleVerifiers.withLock { $0.append(verifier) } }
        let status = signature.withUnsafeBufferPointer {
            EVP_PKEY_verify(verifier.context, $0.baseAddress, $0.count, hash, hash.count)
        }
        if status != 1 { ERR_clear_error() }
        return status == 1
    }

    /// Whether this machine's crypto policy forbids signatures with `digest`, as RHEL 9 and Fedora 41 do with SHA-1.
    ///
    /// A forger chooses the key, so one that can check no signature at all does not count.
    func isRefused(with digest: Digest) -> Bool { !canVerify(with: digest) && canVerify(with: .sha256) }

    private func canVerify(with digest: Digest) -> Bool {
        guard let verifier = takeVerifier(for: digest) else { return false }
        idleVerifiers.withLock { $0.append(verifier) }
        return true
    }

    /// Checks an ES256 signature as JWS spells it: 32 bytes of r, then 32 of s.
    package func isValidES256(_ signature: Bytes, for message: Bytes) -> Bool {
        guard isP256, signature.count == 64 else { return false }
        var encoded: [UInt8] = [BERTag.sequence.rawValue, 0]
        encoded.reserveCapacity(72)
        DER.append(unsigned: signature.prefix(32), to: &encoded)
        DER.append(unsigned: signature.suffix(32), to: &encoded)
        encoded[1] = UInt8(encoded.count - 2)
        return isValid(encoded[...], for: message, digest: .sha256)
    }

    /// Checks an RSASSA-PSS signature with SHA-256, whatever the length of its salt.
    package func isValidPSS(_ signature: Bytes, for message: Bytes) -> Bool {
        guard let hash = Digest.sha256.hash(message), let verifier = takeVerifier(for: .sha256) else { return false }
        // With its padding changed, it cannot be used again.
        defer {
            EVP_PKEY_CTX_free(verifier.context)
            ERR_clear_error()
        }
        return EVP_PKEY_CTX_set_rsa_padding(verifier.context, RSA_PKCS1_PSS_PADDING) == 1
            && EVP_PKEY_CTX_set_rsa_pss_saltlen(verifier.context, RSA_PSS_SALTLEN_AUTO) == 1
            && signature.withUnsafeBufferPointer {
                EVP_PKEY_verify(verifier.context, $0.baseAddress, $0.count, hash, hash.count) == 1
            }
    }

    private func takeVerifier(for digest: Digest) -> Verifier? {
        let idle = idleVerifiers.withLock { idle in idle.lastIndex { $0.digest == digest }.map { idle.remove(at: $0) } }
        if let idle { return idle }
        guard let method = digest.method, let context = EVP_PKEY_CTX_new(key, nil) else { return nil }
        guard EVP_PKEY_verify_init(context) == 1, EVP_PKEY_CTX_set_signature_md(context, method) == 1 else {
            EVP_PKEY_CTX_free(context)
            ERR_clear_error()
            return nil
        }
        return Verifier(digest: digest, context: context)
    }
}
