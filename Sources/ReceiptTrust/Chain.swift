import CCrypto
import ReceiptWire

/// A signer and the verdict on its certificates: everything about trust that does not depend on the record.
package final class Chain: Sendable {
    package let leaf: Certificate
    /// The path towards the root if one was found, and otherwise the other certificates that came along.
    package let issuers: [Certificate]

    private let standingFault: Signature.Fault?
    /// When all the certificates were valid. Nil where the format has no signing time to compare with.
    private let validity: (from: Instant, through: Instant)?

    package init(leaf: Certificate, carried: [Certificate], extraRoots: [Certificate]) {
        let roots = extraRoots + carried.filter { ApplePKI.roots.contains($0.fingerprint) }
        let search = Self.path(from: leaf, through: carried, to: roots)
        let path = try? search.get()
        self.leaf = leaf
        issuers = path.map { Array($0.dropFirst()) } ?? carried.filter { $0 !== leaf }
        validity = issuers.reduce((leaf.notBefore, leaf.notAfter)) { (max($0.0, $1.notBefore), min($0.1, $1.notAfter)) }
        standingFault =
            if let path {
                Self.fault(inPath: path)
            } else if case .failure(.digestRefused) = search {
                .digestRefused
            } else if X509_self_signed(leaf.handle, 0) == 1 {
                .selfSigned
            } else {
                roots.contains { root in carried.contains { $0.issuerName == root.name } } ? .brokenChain : .unknownRoot
            }
        ERR_clear_error()
    }

    /// The leaf of an iOS 6 receipt, which comes without a chain.
    ///
    /// It is trusted if it is known by its fingerprint, or if it bears Apple's marker and is issued by one of Apple's
    /// intermediates or of `extraRoots`.
    package init(loneLeaf leaf: Certificate, extraRoots: [Certificate]) {
        self.leaf = leaf
        issuers = []
        validity = nil
        standingFault = Self.fault(ofLoneLeaf: leaf, extraRoots: extraRoots)
        ERR_clear_error()
    }

    /// A chain that its envelope already rules out.
    package init(leaf: Certificate, carried: [Certificate], fault: Signature.Fault) {
        self.leaf = leaf
        issuers = carried.filter { $0 !== leaf }
        validity = nil
        standingFault = fault
    }

    func fault(at signingTime: Instant) -> Signature.Fault? {
        guard standingFault == nil, let validity else { return standingFault }
        // Certificates count in whole seconds, and the last of them is still within the period.
        return validity.from <= signingTime && signingTime < validity.through.adding(seconds: 1)
            ? nil : .outsideValidity
    }

    private static func fault(inPath path: [Certificate]) -> Signature.Fault? {
        guard path.count >= 3 else { return path.count == 1 ? .selfSigned : .brokenChain }
        let isMarked = path[0].hasExtension(ApplePKI.leafMarker) && path[1].hasExtension(ApplePKI.intermediateMarker)
        return isMarked ? nil : .missingMarker
    }

    private static func fault(ofLoneLeaf leaf: Certificate, extraRoots: [Certificate]) -> Signature.Fault? {
        let isKnown =
            ApplePKI.receiptSigners.contains(leaf.fingerprint)
            || extraRoots.contains { $0.fingerprint == leaf.fingerprint }
        if isKnown { return nil }
        guard leaf.hasExtension(ApplePKI.leafMarker) else { return .unknownSigner }
        let issuers = ApplePKI.intermediates + extraRoots
        return switch path(from: leaf, through: [], to: issuers, mayEndAtIntermediate: true) {
        case .success: nil
        case .failure(.digestRefused): .digestRefused
        case .failure(.noPath): .unknownSigner
        }
    }

    private enum PathFailure: Error {
        case noPath, digestRefused
    }

    /// Has libcrypto check signatures and CA constraints, but not time, which differs for each record.
    private static func path(
        from leaf: Certificate, through carried: [Certificate], to roots: [Certificate],
        mayEndAtIntermediate: Bool = false
    ) -> Result<[Certificate], PathFailure> {
        let store = X509_STORE_new()
        let context = X509_STORE_CTX_new()
        let untrusted = rw_certificates_new()
        defer {
            X509_STORE_CTX_free(context)
            rw_certificates_free(untrusted)
            X509_STORE_free(store)
        }
        for root in roots { X509_STORE_add_cert(store, root.handle) }
        for certificate in carried { rw_certificates_push(untrusted, certificate.handle) }
        guard X509_STORE_CTX_init(context, store, leaf.handle, untrusted) == 1 else { return .failure(.noPath) }
        let flags = X509_V_FLAG_NO_CHECK_TIME | (mayEndAtIntermediate ? X509_V_FLAG_PARTIAL_CHAIN : 0)
        X509_STORE_CTX_set_flags(context, UInt(flags))
        guard X509_verify_cert(context) == 1, let found = X509_STORE_CTX_get0_chain(context) else {
            return .failure(failedForSHA1(context, leaf: leaf) ? .digestRefused : .noPath)
        }
        let known = [leaf] + carried + roots
        return .success(
            (0..<rw_certificates_count(found)).compactMap { place in
                known.first { $0.handle == rw_certificates_at(found, place) }
            })
    }

    /// libcrypto reports a signature that it will not check as one that is wrong. It only gets that far with a path that
    /// ends at a trusted certificate.
    private static func failedForSHA1(_ context: OpaquePointer?, leaf: Certificate) -> Bool {
        guard X509_STORE_CTX_get_error(context) == X509_V_ERR_CERT_SIGNATURE_FAILURE,
            let failed = X509_STORE_CTX_get_current_cert(context)
        else { return false }
        return X509_get_signature_nid(failed) == NID_sha1WithRSAEncryption && leaf.publicKey.isRefused(with: .sha1)
    }
}
