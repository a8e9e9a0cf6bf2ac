import ReceiptWire
import Testing

struct InitTests {
    private func table(daysAgo: Int) -> String {
        let rows = DatedRecords.transactions(daysAgo: daysAgo...daysAgo, perDay: 5).enumerated().map { number, record in
            "\(number)\t\(Nights.day(daysAgo)) 23:00:00\tu\(number)\t4.2\t\(record.compact)"
        }
        return (["id\treceived_at\tuser_id\tapp_version\treceipt"] + rows).asLines
    }

    @Test func twoCommandsLeadFromUnlikeFilesToAReportThatTakesInLaterOnes() throws {
        let lines = DatedRecords.playNotifications(daysAgo: 1...1).map {
            (["logged": "\(Nights.day(1))T23:00:00Z", "body": $0] as JSON).compact
        }
        let workspace = try Workspace([
            "my export/devices: \(Nights.day(2)).tsv": table(daysAgo: 2), "my export/play-1.jsonl": lines.asLines,
        ])
        let written = try workspace.run("receiptwatch init 'my export' --now \(Nights.day(0))")
        #expect(written.output.contains("receiptwatch run"), "\(written.errors)")
        let configuration = try workspace.bytes("receiptwatch.yml").text
        for line in [
            "app: com.example.", "time-column: received_at", "user-column: user_id", "by: app_version",
            "time-column: logged",
        ] {
            #expect(configuration.contains(line), "\(configuration)")
        }
        try workspace.write("my export/devices: \(Nights.day(1)).tsv", table(daysAgo: 1))
        let run = try workspace.run("receiptwatch run --now \(Nights.day(0))")
        #expect(run.status == 0, "\(run.errors)")
        #expect(try workspace.bytes("report.html").text.contains("11 records"))
    }

    @Test(arguments: ["DAY.tsv", "receipts [DAY].tsv"]) func laterFilesAreTakenInBesideOthers(name: String) throws {
        func path(_ daysAgo: Int) -> String { "export/" + name.replacing("DAY", with: "\(Nights.day(daysAgo))") }
        let workspace = try Workspace([path(2): table(daysAgo: 2), "export/users.tsv": "id\tname\n1\tpen\n"])
        #expect(try workspace.run("receiptwatch init export").errors.contains("left out export/users.tsv"))
        try workspace.write(path(1), table(daysAgo: 1))
        #expect(try workspace.run("receiptwatch run --now \(Nights.day(0))").output.contains("10 records"))
    }

    @Test func aScanByHandTakesTheSourcesColumnsAndLeavesTheHistoryAlone() throws {
        let workspace = try Workspace([
            "export/day.tsv": table(daysAgo: 1), "other.txt": Shared.record("apple.transaction"),
        ])
        try workspace.run("receiptwatch init export; echo now: \(Nights.day(0)) >> receiptwatch.yml; receiptwatch run")
        let stored = try workspace.bytes("history.db")
        let rows = try workspace.run("receiptwatch scan other.txt; receiptwatch inspect ./export --id 3")
        #expect(rows.status == 0, "\(rows.errors)")
        #expect(try workspace.bytes("history.db") == stored)
        let byFlag = try workspace.run("receiptwatch inspect export/day.tsv --id-column app_version --id 3")
        #expect(byFlag.status == 2)
    }

    @Test func nothingIsOverwritten() throws {
        let workspace = try Workspace(["export.tsv": table(daysAgo: 1), "receiptwatch.yml": "# mine\n"])
        let run = try workspace.run("receiptwatch init export.tsv")
        #expect(run.status == 2)
        #expect(run.errors.contains("is already there"))
        #expect(try workspace.bytes("receiptwatch.yml").text == "# mine\n")
    }

    @Test func anExportWithoutReceiptsGivesNoConfiguration() throws {
        let run = try Workspace(["export.csv": "id,name\n1,pen\n"]).run("receiptwatch init export.csv || ls")
        #expect(run.errors.contains("nothing was written"))
        #expect(!run.output.contains("receiptwatch.yml"))
    }
}
