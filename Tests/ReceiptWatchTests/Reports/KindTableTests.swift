import Foundation
import ReceiptChecks
import ReceiptFindings
import ReceiptReports
import ReceiptSchemas
import Testing

struct KindTableTests {
    /// Users' accepted findings and scripts hold these ids, so none may go or change.
    private static let releasedIDs: String = """
        unknown-field missing-field type-changed unknown-value format-changed duplicate-key unrecognized unreadable
        repaired invalid-signature untrusted-signature foreign-app unreadable-time overflow rule-broken
        contract-broken
        expectation-unmet field-appeared field-vanished value-appeared went-silent order-changed signer-changed
        rate-changed signer-expiring untested-family untested-field untested-absence untested-spelling untested-value
        untested-order outdated-fixture low-coverage bought-but-unknown not-on-server removed-but-renewing
        not-in-store not-on-sale retired-but-on-sale type-differs period-differs group-differs group-split
        level-differs family-sharing-differs price-differs territory-differs incomplete-product duplicate-product
        malformed-id stale-catalog product-changed price-scheduled no-legacy-plan
        amount-changed length-changed volume-changed gap delivery-late delivery-repeated replayed rewritten
        offer-differs paid-not-recorded refund-not-recorded expiry-differs product-differs sandbox-granted
        unacknowledged id-conflict out-of-order
        """

    private static let issues: [ReceiptChecks.Issue] =
        [
            Deviation.Kind.unknownField, .missingField, .typeChanged(to: .json(.null)), .unknownValue("9"),
            .spellingChanged(to: .empty), .duplicateKey, .unreadable(.cutOff),
        ].map { .deviation($0, family: "apple.transaction", path: "price") } + [
            .tooManyDeviations, .unrecognized(keys: ["a", "b"]), .unreadable(.cutOff), .repaired(.plusAsSpace),
            .invalidSignature(family: nil), .untrustedSignature(family: "apple.transaction"), .foreignApp,
            .unreadableTime, .rewritten, .contractBroken(family: "apple.transaction", path: "price", value: nil),
        ]

    @Test func theIDsAreTheReleasedOnes() {
        let released = Self.releasedIDs.split(whereSeparator: \.isWhitespace).map(String.init)
        #expect(Finding.Kind.allCases.map(\.id).sorted() == released.sorted())
    }

    @Test(arguments: Finding.Kind.allCases) func eachKindHasAWholeRow(kind: Finding.Kind) {
        #expect(Finding.Kind(id: kind.id) == kind)
        #expect(kind.id.wholeMatch(of: /[a-z]+(-[a-z]+)*/) != nil)
        #expect(kind.row.meaning.hasSuffix("."))
        #expect(!kind.row.causes.isEmpty && kind.row.causes.allSatisfy { $0.hasSuffix(".") })
        #expect(kind.row.nextStep.hasSuffix("."))
    }

    @Test func explainPrintsAnEntryOrSuggestsAKind() throws {
        let workspace = try Workspace()
        let entry = try workspace.run("receiptwatch explain gap")
        #expect(entry.status == 0)
        #expect(entry.output.contains("  - An export was skipped.\n"))
        #expect(entry.output.contains("docs/findings.md#gap"))

        let listing = try workspace.run("receiptwatch explain")
        #expect(listing.output.split(separator: "\n").count == Finding.Kind.allCases.count + 1)

        let slip = try workspace.run("receiptwatch explain type-chnaged")
        #expect(slip.status == 2)
        #expect(slip.errors.contains("did you mean 'type-changed'?"))
    }

    @Test(arguments: [
        ("text", "receiptwatch explain type-changed"), ("markdown", "receiptwatch explain type-changed"),
        ("junit", "receiptwatch explain type-changed"), ("html", "docs/findings.md#type-changed"),
        ("json", "docs/findings.md#type-changed"),
    ])
    func aReportNamesTheEntryOfEachFinding(format: String, entry: String) throws {
        let samples = Workspace.project.appending(path: "samples").path
        let scan = try Workspace().run(
            "receiptwatch scan '\(samples)/changed.csv' --config '\(samples)/receiptwatch.yml' --format \(format)")
        #expect(scan.output.contains(entry))
    }

    @Test(arguments: issues) func anIssueIsStoredUnderItsKindAndReadBack(issue: ReceiptChecks.Issue) {
        #expect(issue.text.kind == Finding.Kind(issue).id)
        #expect(Finding.Kind(issue).row.category == .record)
        #expect(ReceiptChecks.Issue(issue.text) == issue)
    }

    @Test func theManualsPagesAreWrittenFromTheTables() throws {
        let docs = Workspace.project.appending(path: "docs").path
        let run = try Workspace().run(
            "Workbench docs . && for page in *.md; do diff $page '\(docs)'/$page || exit; done")
        #expect(run.status == 0, "run make docs: \(run.output)\(run.errors)")
    }
}
