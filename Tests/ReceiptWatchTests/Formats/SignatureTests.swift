import Foundation
import ReceiptFormats
import ReceiptMint
import ReceiptTrust
import ReceiptWire
import Testing

struct SignatureTests {
    private static let styles: [TestCertificate.PKCS7Style] = [
        .init(digest: .sha1), .init(), .init(usesBER: true), .init(signsAttributes: true),
    ]

    private let mint: Mint = Shared.mint
    private let transaction: JSON = Shared.customer.transaction

    @Test(arguments: styles) func aReceiptIsValidOnlyUnderATrustedRoot(style: TestCertificate.PKCS7Style) throws {
        let receipt = try mint.appReceipt(Shared.customer.account.receiptAttributes, style: style)
        #expect(read(receipt).signature?.state == .valid)
        #expect(Shared.reader(trusting: "").read(receipt[...], now: Shared.now).signature?.fault == .unknownRoot)
    }

    @Test func eachRecordsOwnTimeIsComparedWithACachedChain() throws {
        let day = Shared.now.day
        let signer = try mint.root.jwsSigner.sibling(
            named: "Brief", validity: day.advanced(by: -60)...day.advanced(by: -30))
        let faults = try [-45, -61, -29, -31].map { days in
            read(try signer.jws(transaction.setting("signedDate", to: Shared.now.adding(days: days).milliseconds)))
                .signature?.fault
        }
        #expect(faults == [nil, .outsideValidity, .outsideValidity, nil])
    }

    @Test(arguments: [
        (false, true, true, Signature.Fault.missingMarker), (true, false, true, .missingMarker),
        (true, true, false, .brokenChain),
    ])
    func aChainNeedsMarkersAndAuthority(
        isLeafMarked: Bool, isIssuerMarked: Bool, isAuthority: Bool, fault: Signature.Fault
    ) throws {
        let issuer = try TestCertificate(
            .intermediate, name: "Issuer", key: SigningKey(.p256), issuer: mint.root.jwsSigner.root,
            isMarked: isIssuerMarked,
            isAuthority: isAuthority)
        let leaf = try TestCertificate(
            .leaf, name: "Leaf", key: SigningKey(.p256), issuer: issuer, isMarked: isLeafMarked)
        #expect(read(try leaf.jws(transaction)).signature?.fault == fault)
    }

    @Test func aRootWithATrustedNameButAnotherKeyIsNotTrusted() throws {
        let impostor = try TestRoot(owner: "receiptwatch Test").jwsSigner
        #expect(read(try impostor.jws(transaction)).signature?.state == .untrusted)
    }

    @Test(arguments: ["none", "HS256", "ES384"]) func onlyES256IsAccepted(algorithm: String) throws {
        #expect(read(try mint.root.jwsSigner.jws(transaction, header: ["alg": algorithm])).signature?.state == .invalid)
    }

    @Test func aLoneLeafMustBeKnownOrMarkedAndIssuedByATrustedRoot() throws {
        let list = Shared.customer.transactionReceipt
        let signer = mint.root.ios6Signer
        #expect(read(try signer.transactionReceipt(list)).signature?.state == .valid)
        for stranger in [mint.root.receiptSigner, try signer.sibling(named: "Developer", isMarked: false)] {
            let record = try stranger.transactionReceipt(list)
            #expect(read(record).signature?.fault == .unknownSigner)
            #expect(
                Shared.reader(trusting: stranger.pem).read(record.utf8Bytes, now: Shared.now).signature?.state == .valid
            )
        }
    }

    @Test func aLoneLeafMayBeIssuedByATrustedIntermediate() throws {
        let signer = mint.root.receiptSigner
        let record = try signer.transactionReceipt(Shared.customer.transactionReceipt)
        let reader = Shared.reader(trusting: signer.chain[1].pem)
        #expect(reader.read(record.utf8Bytes, now: Shared.now).signature?.state == .valid)
    }

    @Test func applesIntermediatesAreTheOnesThatItPublishes() {
        #expect(ApplePKI.intermediates.map { $0.fingerprint.prefix(8) } == ["ce057691", "53fd0082", "0f570d75"])
    }

    @Test func aForgedNestedDocumentTaintsItsTransaction() throws {
        let forged = try TestRoot(owner: "Forger").jwsSigner.jws(transaction)
        let reading = read(
            try mint.notification(Shared.customer.notification().setting("data.signedTransactionInfo", to: forged)))
        #expect(reading.signature?.state == .valid)
        #expect(reading.receipt?.transactions.map(\.signature) == [.untrusted])
    }

    @Test func theCacheIsBoundedAndKeepsWhatIsInUse() {
        let cache = ChainCache<UInt8>(capacity: 2)
        var evaluated: [UInt8] = []
        for key in [1, 2, 1, 3, 1, 2] as [UInt8] {
            let verdict = cache.verdict(on: [key]) {
                evaluated.append(key)
                return key
            }
            #expect(verdict == key)
        }
        #expect(evaluated == [1, 2, 3, 2])
    }

    /// OpenSSL also refuses damage to what no signature covers, such as a version number, so that is left alone here.
    @Test(arguments: styles) func opensslAgreesOnMutatedReceipts(style: TestCertificate.PKCS7Style) throws {
        let sound = try mint.appReceipt(Shared.customer.account.receiptAttributes, style: style)
        let signers = mint.root.receiptSigner.chain.dropLast().compactMap { sound.firstRange(of: $0.der) }
        let covered = [80..<900, sound.count - 250..<sound.count - 10] + signers
        var random = SeededRandom(seed: 5)
        let workspace = try Workspace()
        let ours = try (0..<60).map { number in
            var receipt = sound
            if number > 0 {
                receipt[random.number(in: covered[number % covered.count])] ^= 1 << random.number(in: 0..<8)
            }
            try workspace.write("\(number).der", receipt)
            return String(read(receipt).signature?.state == .valid)
        }
        let run = try workspace.run(
            """
            for n in {0..59}; do
                openssl cms -verify -binary -inform DER -in $n.der -CAfile root.pem -purpose any -out /dev/null && echo true || echo false
            done
            """)
        #expect(ours.first == "true")
        #expect(run.output == ours.asLines)
    }
}
