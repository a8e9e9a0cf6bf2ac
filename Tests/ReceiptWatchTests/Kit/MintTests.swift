import Foundation
import ReceiptMint
import ReceiptWire
import Testing

struct MintTests {
    private static let mint: String = "receiptwatch mint --root root --now 2026-11-20"

    private let workspace: Workspace

    init() throws { workspace = try .withRoot() }

    @Test func aRootKeepsItsKeysPrivateAndIsNeverReplaced() throws {
        #expect(try workspace.run("receiptwatch mint root --output new/root").status == 0)
        let listing = try workspace.run("cd new/root; ls -l *.key | cut -c1-10 | uniq; ls").output
        let names = [
            "amazon.pem", "google.pub", "ios6-signer.key", "jws-issuer.key", "jws-signer.key", "receipt-issuer.key",
            "receipt-signer.key", "root.cer", "root.key", "root.pem",
        ]
        #expect(listing == (["-rw-------"] + names).asLines)
        let before = try workspace.bytes("new/root/root.pem")
        #expect(try workspace.run("receiptwatch mint root --output new/root").status == 2)
        #expect(try workspace.bytes("new/root/root.pem") == before)
        let mixed = try workspace.run(
            "cp root/jws-signer.key new/root; receiptwatch mint apple.transaction --root new/root")
        #expect(mixed.status == 2)
        #expect(mixed.errors.contains("jws-signer.key"))
        #expect(!mixed.errors.contains("PRIVATE"))
    }

    @Test(arguments: ["apple.app-receipt", "apple.transaction-receipt", "apple.transaction", "apple.notification-v2"])
    func whatItSignsIsValidOnlyWithTrust(family: String) throws {
        let scan = "receiptwatch scan minted --records - --output /dev/null"
        let run = try workspace.run("\(Self.mint) \(family) --count 3 >minted; \(scan) --trust root/root.pem; \(scan)")
        #expect(
            try run.jsonLines.map { $0["signature"]?.string } == [
                "valid", "valid", "valid", "untrusted", "untrusted", "untrusted",
            ])
        #expect(try run.jsonLines.allSatisfy { $0["family"]?.string == family })
        #expect(try run.jsonLines.allSatisfy { $0["verdict"]?.string == "conforms" })
    }

    @Test func googlesPurchasesAreSignedWithTheLicenceKey() throws {
        let run = try workspace.run(
            "\(Self.mint) google.purchase | receiptwatch scan - --google-key root/google.pub --format json")
        #expect(try run.json["groups"]?.array?.first?["signature"]?.string == "valid")
    }

    @Test func opensslAcceptsTheReceipt() throws {
        let run = try workspace.run(
            "\(Self.mint) apple.app-receipt | openssl base64 -d -A | openssl cms -verify -inform DER -CAfile root/root.pem -out /dev/null"
        )
        #expect(run.status == 0, "\(run.errors)")
    }

    @Test(arguments: Shared.schemas.families.map(\.name)) func everyVersionConformsAndHasNothingLater(name: String)
        throws
    {
        let family = try #require(Shared.schemas[name])
        for version in family.versions.indices {
            for product in [TestProduct.monthly, .coins] where product.fits(family) {
                let draft = Customer(seed: 5, at: Shared.now, product: product, periods: 2).draft(
                    of: family, version: version, in: Shared.schemas)
                let reading = read(try Shared.mint.record(draft))
                #expect(reading.receipt?.family.name == name, "\(family.versions[version].id)")
                #expect(reading.deviations == [], "\(family.versions[version].id)")
                #expect(try #require(reading.receipt).classification.versionIndex <= version)
            }
        }
    }

    @Test func aDocumentInsideAnOldOneIsAsOld() throws {
        let old = try workspace.run("receiptwatch mint apple.notification-v2@2023-06-05 --decoded").json["data"]?[
            "signedTransactionInfo"]
        #expect(old?["storefront"] != nil)
        #expect(old?["price"] == nil)
    }

    @Test func theSameSeedAndTimeGiveTheSamePayloads() throws {
        func minted(_ arguments: String) throws -> String {
            try workspace.run("\(Self.mint) \(arguments) --count 4").output
        }
        #expect(try minted("apple.app-receipt --seed 7") == minted("apple.app-receipt --seed 7"))
        #expect(try minted("apple.notification-v2 --decoded") == minted("apple.notification-v2 --decoded"))
        let lines = try
            (minted("apple.transaction --decoded --seed 1") + minted("apple.transaction --decoded --seed 2")).split(
                separator: "\n")
        #expect(Set(lines).count == 8)
    }

    @Test(arguments: [
        ("apple.transaction --set offerType=9", ["unknown-value offerType=9"]),
        ("apple.transaction --set transactionId=007 --set productId=1.10 --set price=5", []),
        (
            "apple.transaction --set transactionId:=7 --set 'price=\"5\"'",
            ["type-changed transactionId=integer", "type-changed price=string"]
        ),
        ("apple.transaction --set commitmentInfo.commitmentPrice --set revocationDate", []),
        ("apple.notification-v2 --unset data.signedTransactionInfo.productId", ["missing-field productId"]),
        (
            "apple.app-receipt --set 'in_app[].1723=4' --unset 'in_app[0].1702'",
            ["unknown-field in_app[].1723", "missing-field in_app[].product_id"]
        ),
        ("apple.app-receipt --set 'bundle_id={\"IA5String\":\"a\"}'", ["type-changed bundle_id=IA5String"]),
        ("apple.verify-response --set 'receipt.in_app[].cancellation_date'", []),
        ("apple.transaction-receipt --unset purchase-info.quantity", ["missing-field purchase-info.quantity"]),
    ])
    func fieldsCanBeSetAndUnset(arguments: String, deviations: [String]) throws {
        let run = try workspace.run("\(Self.mint) \(arguments)")
        let reading = read(run.output)
        #expect(reading.receipt != nil, "\(run.errors)")
        #expect(reading.deviations == deviations, "\(run.errors)")
    }

    @Test(arguments: [
        ("apple.transactoin", "did you mean 'apple.transaction'"), ("apple.transaction@9", "has no version '9'"),
        ("apple.transaction --unset expiresDat", "did you mean 'expiresDate'"),
        ("apple.transaction --set price.amount=1", "is no object"),
        ("apple.transaction --set a..b=1", "expected a path"),
        ("apple.app-receipt --set tier=1", "attribute's name or number"),
        ("apple.app-receipt --set 'in_app[500].1701=2'", "has 100 items"),
        ("apple.renewal-info --product coins.100", "cannot tell of coins.100"), ("", "needs one FAMILY"),
        ("apple.transaction --set price=4.99", "expected integer, not '4.99'"),
    ])
    func aSlipIsNamed(arguments: String, complaint: String) throws {
        let run = try workspace.run("\(Self.mint) \(arguments)")
        #expect(run.status == 2, "\(run.errors)")
        #expect(run.output == "", "\(run.errors)")
        #expect(run.errors.contains(complaint), "\(run.errors)")
    }

    @Test(arguments: [
        "apple.transaction --set loyalty.tier=gold", "apple.transaction --set offerType=9",
        "apple.transaction --set 'price=\"5\"'", "apple.transaction --set purchaseDate=1795132800",
        "apple.transaction --set jane@example.com=1", "apple.notification-v2 --unset data.signedRenewalInfo.productId",
        "apple.notification-v2 --set summary.extra:=[1]", "apple.app-receipt --set 'in_app[].1723=4'",
        "apple.app-receipt --set 'bundle_id={\"IA5String\":\"a\"}'",
        "apple.transaction-receipt --set purchase-info.tier=a",
        "apple.verify-response --set 'receipt.in_app[].purchase_date:=\"2026-11-20T00:00:00Z\"'",
        "google.subscription-v2 --set subscriptionState=FROZEN", "amazon.receipt --set gift=true",
    ])
    func aFindingBecomesAFixtureWithInventedValues(oddity: String) throws {
        let scan = "receiptwatch scan --trust root/root.pem --format json"
        let found = try workspace.run(
            "\(Self.mint) \(oddity) --seed 99 --app org.real.app >dump; \(scan) dump --profile profile"
        ).findings
        let id = try #require(found.first?["id"]?.string)
        let again = try workspace.run("\(Self.mint) --finding \(id) profile >fixture && \(scan) fixture")
        #expect(try again.findings.map { $0["id"] } == found.map { $0["id"] })
        let payload = try workspace.run("receiptwatch mint --finding \(id) profile --decoded").output
        #expect(!payload.isEmpty)
        #expect(!["gold", "jane", "org.real"].contains(where: payload.contains))
    }

    @Test func aChangeThatIsLegalBecomesAFixtureToo() throws {
        let days =
            "for day in 10 11 12 13 14 15; do receiptwatch mint apple.verify-response --decoded --unset latest_receipt --count 90 --seed $day --now 2026-11-$day $([ $day -lt 14 ] || echo --unset 'latest_receipt_info[].is_trial_period'); done >dump"
        let finding = try #require(
            try workspace.run("set -f; \(days); receiptwatch drift dump --format json").findings.first)
        #expect(finding["kind"]?.string == "field-vanished")
        let entry = try workspace.run("\(Self.mint) --finding \(finding["id"]?.string ?? "") dump").json[
            "latest_receipt_info"]?.array?.first
        #expect(entry?["product_id"] != nil)
        #expect(entry?["is_trial_period"] == nil)
    }

    @Test func aDateIsWrittenAsItsFieldAndItsTwinsAre() throws {
        let entry = try workspace.run(
            "receiptwatch mint apple.verify-response --decoded --set 'latest_receipt_info[].expires_date_ms=2027-01-01'"
        ).json["latest_receipt_info"]?.array?[0]
        #expect(entry?["expires_date_ms"]?.string == "1798761600000")
        #expect(entry?["expires_date"]?.string == "2027-01-01 00:00:00 Etc/GMT")
    }

    @Test func anAttributeMayPassSixtyFourBits() throws {
        let run = try workspace.run("\(Self.mint) apple.app-receipt --set 'in_app[].1711=18446744073709551617'")
        #expect(read(run.output).receipt?.transactions.first?.text(.webOrderLineItemID) == "18446744073709551617")
    }

    @Test func theReportThatIsConfiguredIsNotOverwritten() throws {
        let run = try workspace.run(
            "echo 'output: report' >receiptwatch.yml; \(Self.mint) apple.transaction && test ! -e report")
        #expect(run.status == 0)
        #expect(read(run.output).verdict == .conforms)
    }

    @Test func aFindingThatHasNoShapeIsRefused() throws {
        let id = try workspace.run("\(Self.mint) apple.transaction >dump; receiptwatch scan dump --format json")
            .findings[0]["id"]?.string
        let run = try workspace.run("\(Self.mint) --finding \(id ?? "") dump")
        #expect(run.status == 2)
        #expect(run.errors.contains("not about the shape"))
    }
}
