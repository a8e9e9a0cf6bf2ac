import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// Finds and judges the certificates that each envelope carries, once for each distinct set of them.
package final class Trust: Sendable {
    /// Apple sends three. Each takes long to parse, so a record may not bring thousands.
    private static let mostCertificates: Int = 16

    private let extraRoots: [Certificate]
    private let pkcs7Chains: ChainCache<Chain?> = ChainCache()
    private let jwsChains: ChainCache<Result<Chain, Signature.Fault>> = ChainCache()
    private let loneLeaves: ChainCache<Chain?> = ChainCache()

    private let licenceKeys: [Family.Signing: [LicenceKey]]

    /// A public key that the user gave, and the package that it is for, or nil for any.
    package typealias LicenceKey = (app: String?, key: PublicKey)

    /// Trusts Apple's roots and `extraRoots`.
    package init(extraRoots: [Certificate] = [], licenceKeys: [Family.Signing: [LicenceKey]] = [:]) {
        self.extraRoots = extraRoots
        self.licenceKeys = licenceKeys
    }

    func keys(for signing: Family.Signing, app: String?) -> [PublicKey] {
        licenceKeys[signing, default: []].filter { $0.app == nil || $0.app == app }.map(\.key)
    }

    func chain(ofPKCS7 certificates: Bytes, signer: Bytes) -> Chain? {
        pkcs7Chains.verdict(on: certificates, signer: signer) {
            var reader = BERReader(certificates)
            var carried: [Certificate] = []
            for _ in 0..<Self.mostCertificates {
                guard let element = try? reader.read("a certificate") else { break }
                if let certificate = Certificate(der: reader[element.encoding]) { carried.append(certificate) }
            }
            return carried.first { $0.isNamed(by: signer) }.map {
                Chain(leaf: $0, carried: carried, extraRoots: extraRoots)
            }
        }
    }

    func chain(ofJWSHeader encoded: Bytes) -> Result<Chain, Signature.Fault> {
        jwsChains.verdict(on: encoded) {
            guard let header = try? Document.json(Base64.url.decode(encoded)[...]).root else {
                return .failure(.noSignerCertificate)
            }
            guard header["alg"]?.text == "ES256" else { return .failure(.unsupportedAlgorithm) }
            let listed = (header["x5c"]?.elements.prefix(Self.mostCertificates).map(\.bytes) ?? []).map { text in
                (try? Base64.standard.decode(text)).flatMap { Certificate(der: $0[...]) }
            }
            guard case let leaf?? = listed.first else { return .failure(.noSignerCertificate) }
            let carried = listed.compactMap(\.self)
            // Apple's own verifier demands exactly three. Xcode's single one gets the more telling verdict.
            guard listed.count == 3 || leaf.name == leaf.issuerName else {
                return .success(Chain(leaf: leaf, carried: carried, fault: .brokenChain))
            }
            return .success(Chain(leaf: leaf, carried: carried, extraRoots: extraRoots))
        }
    }

    func chain(ofLoneLeaf certificate: Bytes) -> Chain? {
        loneLeaves.verdict(on: certificate) {
            Certificate(der: certificate).map { Chain(loneLeaf: $0, extraRoots: extraRoots) }
        }
    }
}
