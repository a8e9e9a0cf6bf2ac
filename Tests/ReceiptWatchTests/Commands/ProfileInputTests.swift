import ReceiptWire
import Testing

struct ProfileInputTests {
    private let workspace: Workspace

    init() throws {
        let undated = DatedRecords.transaction(daysAgo: 1).removing("signedDate")
        workspace = try Workspace(
            dump: (DatedRecords.transactions(daysAgo: 1...2, perDay: 3) + [undated]).map(DatedRecords.signed))
        try workspace.run("receiptwatch scan dump --profile p; gzip -k p")
    }

    @Test(arguments: ["scan", "drift"], ["", "--app com.example.app", "--app com.other.app", "--day 2026-11-01"])
    func aProfileGivesTheReportOfItsDump(command: String, flags: String) throws {
        func outcome(of input: String) throws -> [JSON] {
            let run = try workspace.run("receiptwatch \(command) \(input) \(flags) --format json")
            let findings = try run.findings.map { $0.removing("examples") }
            return [Int(run.status).json, try run.json["records"].orNull, try run.json["groups"].orNull] + findings
        }
        let ofDump = try outcome(of: "dump")
        for input in ["p", "p.gz", "- <p", "<(cat p.gz)"] { #expect(try outcome(of: input) == ofDump, "\(input)") }
    }

    @Test func mergeReadsCompressedProfiles() throws {
        #expect(try workspace.run("receiptwatch merge p.gz | cmp - p").status == 0)
    }

    @Test func normalizeSaysThatAProfileHasNoRecords() throws {
        let run = try workspace.run("receiptwatch normalize p")
        #expect(run.status == 2)
        #expect(run.errors.contains("p: this is a profile"))
    }

    @Test func signaturesThatAnotherMachineRefusedAreStillAProblem() throws {
        let run = try Workspace(dump: [Shared.record("apple.app-receipt")]).run(
            """
            receiptwatch scan dump --profile checked >/dev/null
            sed 's/"signature":"valid"/"signature":"unchecked"/' checked | receiptwatch drift -
            """)
        #expect(run.status == 2)
        #expect(run.errors.contains("1 record could not be verified"))
    }
}
