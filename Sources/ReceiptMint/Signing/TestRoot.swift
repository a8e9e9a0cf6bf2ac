import ReceiptTrust
import ReceiptWire

/// One throwaway root, and a signer under it for each of Apple's envelopes.
package struct TestRoot: Sendable {
    /// A file of the folder that `mint root` writes. Users keep these, so their names and formats never change.
    package struct File: Sendable {
        package let name: String
        package let content: [UInt8]
        package let isSecret: Bool
    }

    package struct DamagedFile: Error {
        package let name: String
    }

    /// Its key signs Google's purchases too.
    package var receiptSigner: TestCertificate
    package var jwsSigner: TestCertificate
    /// An iOS 6 receipt has no room for an intermediate, so the root itself issues this one.
    package let ios6Signer: TestCertificate

    package init(owner: String = "receiptwatch Test") throws(CryptoFailure) {
        let root = try TestCertificate(.root, name: "\(owner) Root", key: SigningKey(.rsa2048), issuer: nil)
        receiptSigner = try root.newSigner(.rsa2048, owner: owner)
        jwsSigner = try root.newSigner(.p256, owner: owner)
        ios6Signer = try TestCertificate(.leaf, name: "\(owner) iOS 6 Signer", key: receiptSigner.key, issuer: root)
    }

    /// Opens what `files` gave.
    package init(reading read: (_ name: String) throws -> Bytes) throws {
        func open(_ name: String, under issuer: TestCertificate?) throws -> TestCertificate {
            guard let certificate = TestCertificate(keyFile: try read(name), issuer: issuer) else {
                throw DamagedFile(name: name)
            }
            return certificate
        }
        let root = try open("root.key", under: nil)
        receiptSigner = try open("receipt-signer.key", under: open("receipt-issuer.key", under: root))
        jwsSigner = try open("jws-signer.key", under: open("jws-issuer.key", under: root))
        ios6Signer = try open("ios6-signer.key", under: root)
    }

    package var certificate: TestCertificate { ios6Signer.root }

    /// What `--google-key` and `--huawei-key` take.
    package var licenceKey: String { Base64.standard.encode(receiptSigner.key.publicKeyInfo) }

    package var files: [File] {
        let secrets =
            Array(zip(["receipt-signer.key", "receipt-issuer.key", "root.key"], receiptSigner.chain))
            + zip(["jws-signer.key", "jws-issuer.key"], jwsSigner.chain) + [("ios6-signer.key", ios6Signer)]
        return secrets.map { File(name: $0, content: Array($1.keyFile.utf8), isSecret: true) } + [
            File(name: "google.pub", content: Array((licenceKey + "\n").utf8), isSecret: false),
            File(name: "amazon.pem", content: Array(receiptSigner.pem.utf8), isSecret: false),
            File(name: "root.cer", content: certificate.der, isSecret: false),
            File(name: "root.pem", content: Array(certificate.pem.utf8), isSecret: false),
        ]
    }
}
