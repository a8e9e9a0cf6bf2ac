import CCrypto
import ReceiptWire

package enum Digest: String, CaseIterable, Sendable, JSONConvertible {
    case sha1 = "SHA1"
    case sha256 = "SHA256"
    case sha384 = "SHA384"
    case sha512 = "SHA512"

    package init?(_ oid: OID) {
        guard let digest = Self.allCases.first(where: { $0.oid == oid }) else { return nil }
        self = digest
    }

    package var oid: OID {
        switch self {
        case .sha1: .sha1
        case .sha256: .sha256
        case .sha384: .sha384
        case .sha512: .sha512
        }
    }

    /// The digest of `message`, or nil if this machine's libcrypto refuses the algorithm.
    package func hash(_ message: Bytes) -> [UInt8]? {
        guard let method else { return nil }
        var output = [UInt8](repeating: 0, count: Int(EVP_MD_get_size(method)))
        let status = message.withUnsafeBytes { EVP_Digest($0.baseAddress, $0.count, &output, nil, method, nil) }
        return status == 1 ? output : nil
    }

    var method: OpaquePointer? { Self.methods[self] }

    /// Fetched once: given `EVP_sha256()`, OpenSSL 3 looks the algorithm up again under a lock on every call.
    /// A fetched method is immutable, so threads can share it.
    nonisolated(unsafe) private static let methods: [Digest: OpaquePointer] = allCases.reduce(into: [:]) {
        $0[$1] = EVP_MD_fetch(nil, $1.rawValue, nil)
    }
}
