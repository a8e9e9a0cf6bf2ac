import ReceiptWire

/// What is known about who made a document.
package struct Signature: Sendable {
    package enum State: String, CaseIterable, Sendable, JSONConvertible {
        case valid
        /// The mathematics holds, but the chain does not.
        case untrusted
        case invalid
        case unsigned
        /// Signed, but the key to check it was not given, or this machine refuses to check it.
        case unchecked

        /// Whether a document in this state may teach us anything about the store.
        package var isBelievable: Bool { self != .untrusted && self != .invalid }
    }

    /// Why a signature is not valid.
    package enum Fault: String, Error, CustomStringConvertible {
        case mismatch
        case missing
        case wrongLength = "wrong-length"
        case unsupportedAlgorithm = "unsupported-algorithm"
        case noSignerCertificate = "no-signer-certificate"
        case unknownRoot = "unknown-root"
        case selfSigned = "self-signed"
        case brokenChain = "broken-chain"
        case missingMarker = "missing-marker"
        case outsideValidity = "outside-validity"
        case unknownSigner = "unknown-signer"
        /// The fault of the machine, not of the record.
        case digestRefused = "digest-refused"

        var state: State {
            switch self {
            case .mismatch, .missing, .wrongLength, .unsupportedAlgorithm, .noSignerCertificate: .invalid
            case .unknownRoot, .selfSigned, .brokenChain, .missingMarker, .outsideValidity, .unknownSigner: .untrusted
            case .digestRefused: .unchecked
            }
        }

        package var description: String {
            switch self {
            case .mismatch: "the signature does not match the content"
            case .missing: "the signature is missing"
            case .wrongLength: "the signature has the wrong length and may be cut off"
            case .unsupportedAlgorithm: "the algorithm is not one that the store uses"
            case .noSignerCertificate: "the signer's certificate is missing or damaged"
            case .unknownRoot: "the chain ends at a root that is neither Apple's nor one of --trust"
            case .selfSigned: "the certificate is self-signed, as Xcode's is"
            case .brokenChain: "the certificates do not form a chain of leaf, intermediate and root"
            case .missingMarker: "the chain lacks Apple's receipt-signing markers"
            case .outsideValidity: "a certificate was not valid at the signing time"
            case .unknownSigner: "the signer is neither one of Apple's known ones nor one of --trust"
            case .digestRefused: "this machine's crypto policy makes libcrypto refuse SHA-1 signatures"
            }
        }
    }

    package let state: State
    package let fault: Fault?
    package let chain: Chain?
    package let digest: Digest?

    package static let unsigned: Signature = Signature(state: .unsigned, fault: nil, chain: nil, digest: nil)

    package static let unchecked: Signature = Signature(state: .unchecked, fault: nil, chain: nil, digest: nil)

    private init(state: State, fault: Fault?, chain: Chain?, digest: Digest?) {
        self.state = state
        self.fault = fault
        self.chain = chain
        self.digest = digest
    }

    package init(_ fault: Fault, chain: Chain? = nil, digest: Digest? = nil) {
        self.init(state: fault.state, fault: fault, chain: chain, digest: digest)
    }

    /// `valid` if `matches` accepts one of the keys that the user gave.
    package init(byAnyOf keys: [PublicKey], digest: Digest, matches: (PublicKey) -> Bool) {
        let fault: Fault? =
            if keys.contains(where: matches) { nil } else if keys.contains(where: { $0.isRefused(with: digest) }) {
                .digestRefused
            } else { .mismatch }
        self.init(state: fault?.state ?? .valid, fault: fault, chain: nil, digest: digest)
    }

    /// `valid` if `matches` accepts the leaf's key, and the chain holds at `signingTime`.
    package init(by chain: Chain, digest: Digest, at signingTime: Instant, matches: (PublicKey) -> Bool) {
        let key = chain.leaf.publicKey
        let fault: Fault? =
            if matches(key) {
                chain.fault(at: signingTime)
            } else if key.isRefused(with: digest) {
                // A chain that does not hold condemns the record, whatever its signature would have shown.
                chain.fault(at: signingTime) ?? .digestRefused
            } else {
                .mismatch
            }
        self.init(state: fault?.state ?? .valid, fault: fault, chain: chain, digest: digest)
    }
}
