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
        let path = Self.path(from: leaf, through: carried, to: roots)
        self.leaf = leaf
        issuers = path.map { Array($0.dropFirst()) } ?? carried.filter { $0 !== leaf }
        validity = issuers.reduce((leaf.notBefore, leaf.notAfter)) { (max($0.0, $1.notBefore), min($0.1, $1.notAfter)) }
        standingFault =
            if let path {
                Self.fault(inPath: path)
            } else if X509_self_signed(leaf.handle, 0) == 1 {
                .selfSigned
            } else {
                roots.contains { root in carried.contains { $0.issuerName == root.name } } ? .brokenChain : .unknownRoot
            }
        ERR_clear_error()
    }

    /// The lone leaf of an iOS 6 receipt, which is trusted only if it is known, or issued by one of `extraRoots` itself.
    package init(loneLeaf leaf: Certificate, extraRoots: [Certificate]) {
        let isKnown =
            ApplePKI.receiptSigners.contains(leaf.fingerprint)
            || extraRoots.contains { $0.fingerprint == leaf.fingerprint }
            || (leaf.hasExtension(ApplePKI.leafMarker) && Self.path(from: leaf, through: [], to: extraRoots) != nil)
        ERR_clear_error()
        self.leaf = leaf
        issuers = []
        validity = nil
        standingFault = isKnown ? nil : .unknownSigner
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

    /// Has libcrypto check signatures and CA constraints, but not time, which differs for each record.
    private static func path(from leaf: Certificate, through carried: [Certificate], to roots: [Certificate])
        -> [Certificate]?
    {
        let (store, context, untrusted) = (X509_STORE_new(), X509_STORE_CTX_new(), rw_certificates_new())
        defer {
            X509_STORE_CTX_free(context)
            rw_certificates_free(untrusted)
            X509_STORE_free(store)
        }
        for root in roots { X509_STORE_add_cert(store, root.handle) }
        for certificate in carried { rw_certificates_push(untrusted, certificate.handle) }
        guard X509_STORE_CTX_init(context, store, leaf.handle, untrusted) == 1 else { return nil }
        X509_STORE_CTX_set_flags(context, UInt(X509_V_FLAG_NO_CHECK_TIME))
        guard X509_verify_cert(context) == 1, let found = X509_STORE_CTX_get0_chain(context) else { return nil }
        let known = [leaf] + carried + roots
        return (0..<rw_certificates_count(found)).compactMap { place in
            known.first { $0.handle == rw_certificates_at(found, place) }
        }
    }
}
