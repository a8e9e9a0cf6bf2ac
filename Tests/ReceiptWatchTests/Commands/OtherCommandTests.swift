import FuzzTargets
import ReceiptWire
import Testing

struct OtherCommandTests {
    private let workspace: Workspace

    init() throws { workspace = try Workspace(Shared.samples.records) }

    @Test func inspectShowsTheChainFieldsAndNestedDocuments() throws {
        let run = try workspace.run("receiptwatch inspect apple.notification-v2 --trust root.pem")
        for expected in [
            "valid (SHA256)", "Test ECC Intermediate", "Inside data.signedRenewalInfo",
            String(Shared.customer.purchase.id),
        ] {
            #expect(run.output.contains(expected))
        }
        #expect(run.status == 0)
    }

    @Test func inspectNeverShowsASharedSecret() throws {
        let output = try workspace.run("receiptwatch inspect apple.notification-v1").output
        #expect(output.contains("(secret, not shown)"))
        #expect(!output.contains(SampleRecords.secret))
    }

    @Test func inspectShowsTheRawTree() throws {
        let output = try workspace.run("receiptwatch inspect apple.app-receipt --asn1").output
        #expect(output.contains("OBJECT IDENTIFIER (9 bytes) 1.2.840.113549.1.7.2"))
        #expect(output.contains("\"pro.monthly\""))
    }

    @Test func normalizeWritesCSVWithoutFormulas() throws {
        try workspace.write("hostile", Shared.customer.transaction.setting("productId", to: "=cmd()").compact)
        let rows = try workspace.run("receiptwatch normalize hostile --format csv").output.split(separator: "\r\n")
        #expect(rows.count == 2)
        #expect(rows[0].hasPrefix("source,line,"))
        #expect(rows[1].contains(",'=cmd(),"))
    }

    @Test func normalizeSaysWhatItLeftOut() throws {
        let run = try workspace.run(
            "receiptwatch normalize apple.app-receipt apple.transaction --as verify-response --trust root.pem")
        #expect(try run.jsonLines.map { $0["status"]?.integer } == [0])
        #expect(run.status == 1)
        #expect(run.errors.contains("left out 1 record"))
    }

    @Test func schemasAreListedShownAndCompared() throws {
        #expect(
            try workspace.run("receiptwatch schema list --format json").json["families"]?.array?.count
                == Shared.schemas.families.count)
        #expect(try workspace.run("receiptwatch schema show apple.transaction@1.8").json["properties"]?["price"] == nil)
        #expect(try workspace.run("receiptwatch schema diff apple.transaction 1.8 1.15").output.contains("+ price "))
    }

    @Test(arguments: [
        ("scna x", "unknown command 'scna'; did you mean 'scan'?"),
        ("scan x --colum a", "scan has no flag --colum; did you mean '--column'?"),
        ("scan x --now soon", "--now: expected a date such as 2026-11-20, not 'soon'"),
        ("schema show apple.transation", "unknown family 'apple.transation'; did you mean 'apple.transaction'?"),
    ])
    func aSlipGetsAHint(arguments: String, message: String) throws {
        let run = try workspace.run("receiptwatch \(arguments)")
        #expect(run.status == 2)
        #expect(run.errors == "receiptwatch: \(message)\n")
    }

    @Test(arguments: [
        ("jobs: 1\ntime_colum: at\n", "2: unknown key 'time_colum'; did you mean 'time-column'?"),
        ("scan:\n  fail-on: loud\n", "2: fail-on: expected info, warning, error or never, not 'loud'"),
        ("jobs: 1\njobs: 2\n", "2: 'jobs' is there twice"),
    ])
    func aMistakeInTheConfigurationNamesItsLine(text: String, message: String) throws {
        try workspace.write("receiptwatch.yml", text)
        #expect(
            try workspace.run("receiptwatch scan apple.transaction").errors
                == "receiptwatch: receiptwatch.yml:\(message)\n")
    }

    @Test func aFlagWinsOverASectionWhichWinsOverTheTop() throws {
        try workspace.write("etc/own.yml", "trust: ../root.pem\napp: other\nscan:\n  app: [com.example.notes]\n")
        let scan = "receiptwatch scan apple.transaction --config etc/own.yml"
        #expect(try workspace.run(scan).status == 0)
        #expect(try workspace.run(scan + " --app other").status == 1)
    }

    @Test func helpHasFlagsAndExamples() throws {
        let output = try workspace.run("receiptwatch scan --help").output
        #expect(output.contains("--time-column NAME"))
        #expect(output.contains("Examples:"))
    }

    @Test(arguments: [
        "source <(receiptwatch completions bash); COMP_WORDS=(receiptwatch scan --qua); COMP_CWORD=2; _receiptwatch; echo $COMPREPLY",
        "fish -c 'receiptwatch completions fish | source; complete -C \"receiptwatch scan --qua\"'",
        "zsh -c '_arguments() { echo $@ }; words=(receiptwatch scan --qua); CURRENT=3; source <(receiptwatch completions zsh)'",
    ])
    func shellsCompleteFlags(script: String) throws {
        #expect(try workspace.run(script).output.contains("--quarantine"))
    }
}
