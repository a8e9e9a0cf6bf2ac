import Foundation
import ReceiptChecks
import ReceiptFormats
import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// Classifies, verifies and normalizes receipts, offline.
///
/// Make one and share it between threads: it holds the compiled schemas and a cache of certificate chains.
public struct ReceiptWatch: Sendable {
    /// Why a ``ReceiptWatch`` could not be made.
    public struct SetupError: Error, CustomStringConvertible {
        /// The cause, for people.
        public let description: String
    }

    private let reader: ReceiptReader
    private let checker: Checker

    /// Trusts Apple's roots, and also the certificates in each of `extraRoots`, which are PEM or DER files.
    ///
    /// `googleKeys` has the Play Console's licence key, in base64, for each package name.
    public init(extraRoots: [Data] = [], googleKeys: [String: String] = [:]) throws {
        let keys = try googleKeys.map { app, text -> Trust.LicenceKey in
            guard let key = PublicKey(text: text.utf8Bytes), key.isRSA else {
                throw SetupError(
                    description: "the key of \(app) is not a licence key; give the base64 that the Play Console shows")
            }
            return (app, key)
        }
        let roots = try extraRoots.enumerated().flatMap { place, file in
            guard let certificates = Certificate.all(in: Bytes(file)) else {
                throw SetupError(description: "extraRoots[\(place)] is not a PEM or DER file of certificates")
            }
            return certificates
        }
        reader = ReceiptReader(
            schemas: try SchemaSet(), trust: Trust(extraRoots: roots, licenceKeys: [.sha1: keys]), parseXML: nil)
        checker = Checker(schemas: reader.schemas)
    }

    /// Examines one receipt in any format, wrapper or encoding that `receiptwatch scan` reads.
    ///
    /// - Parameters:
    ///   - receipt: The receipt, as it arrived.
    ///   - now: The time at which to judge the certificates of a signed document that has no signing time.
    /// - Returns: What was found. A receipt that cannot be read is a result, not an error.
    public func examine(_ receipt: Data, now: Date) -> Examination {
        Examination(reader.read(Bytes(receipt), now: Instant(now)), size: receipt.count, checker: checker)
    }

    /// Examines one receipt that arrived as text: base64, a JWS or JSON.
    public func examine(_ receipt: String, now: Date) -> Examination {
        Examination(reader.read(receipt.utf8Bytes, now: Instant(now)), size: receipt.utf8.count, checker: checker)
    }
}
