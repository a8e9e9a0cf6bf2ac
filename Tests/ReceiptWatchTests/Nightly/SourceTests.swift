import Foundation
import ReceiptWire
import Testing

struct SourceTests {
    @Test(arguments: [
        ("app: com.example.nots", "no record is of your app"), ("column: type", "no record is of a known family"),
    ])
    func aSlipInTheSettingsReplacesNoDayAndResolvesNothing(slip: String, problem: String) throws {
        let nights = try Nights()
        try nights.export(daysAgo: 2, 1, adding: ["tier": "gold"])
        #expect(try nights.run(after: 1).changes == ["new"])
        try nights.workspace.run("cp receiptwatch.yml sound.yml; echo '\(slip)' >> receiptwatch.yml")
        for changes in [["problem"], []] {
            let night = try nights.run(after: 1)
            #expect(night.status == 2)
            #expect(night.problems.only?.contains(problem) == true)
            #expect(night.changes == changes)
        }
        try nights.workspace.run("cp sound.yml receiptwatch.yml")
        let mended = try nights.run(after: 1)
        #expect(mended.changes == ["complete"])
        #expect(!mended.run.output.contains("replaced"))
    }

    @Test func aColumnThatManyFilesLackIsOneProblem() throws {
        let nights = try Nights(more: "time-column: recieved")
        for daysAgo in 1...12 { try nights.export(daysAgo: daysAgo) }
        let problems = try nights.run(after: 1).problems.filter { $0.contains("recieved") }
        #expect(problems.only?.contains(".jsonl and other files: ") == true)
    }

    @Test func aQuietNightSaysNothingAndASecondRunChangesNothing() throws {
        let nights = try Nights()
        try nights.export(daysAgo: 3, 2, 1)
        for night in [try nights.run(after: 1), try nights.run(after: 1)] {
            #expect(night.status == 0, "\(night.run.errors)")
            #expect(night.total == 30)
            #expect(night.alerts == [])
            #expect(night.hadHeartbeat)
        }
    }

    @Test func onlyFilesThatHaveChangedAreReadAgain() throws {
        let nights = try Nights()
        try nights.export(daysAgo: 3, 2, 1)
        try nights.run(after: 1)
        try nights.export(daysAgo: 1, adding: ["tier": "gold"])
        let night = try nights.run(after: 1)
        #expect(night.run.output.contains("passed over 2 files already stored"))
        #expect(night.total == 30)
        #expect(night.changes == ["new"])
    }

    @Test func aCommandMakesUpForMissedNights() throws {
        let nights = try Nights(sources: [Nights.commandSource])
        try nights.export(daysAgo: 5, 4, 3, 2, 1, to: "warehouse")
        #expect(try nights.run(after: 4).total == 10)
        #expect(try nights.run(after: 1).total == 40)
        #expect(try nights.run(after: 1, flags: "--since \(Nights.day(5))").total == 50)
    }

    @Test(arguments: ["exit 3", "kill -9 $$"])
    func aCommandThatFailsAfterItsOutputStoresNothingAndIsAskedAgain(ending: String) throws {
        let nights = try Nights(sources: [Nights.folderSource, Nights.commandSource])
        try nights.export(daysAgo: 2, 1)
        try nights.export(daysAgo: 2, 1, to: "warehouse", adding: ["webOrderLineItemId": "2000000000000001"])
        try nights.workspace.write("query.sh", "cat warehouse/$1.jsonl; echo row of jane >&2; \(ending)")
        let failed = try nights.run(after: 2)
        #expect(failed.status == 2)
        #expect(failed.total == 20)
        #expect(failed.problems.only?.hasPrefix("source warehouse: the command sh ended with status") == true)
        #expect(failed.changes == ["problem"])
        #expect(!failed.hadHeartbeat)
        #expect(failed.run.errors.contains("jane") && !(failed.report.compact + "\(failed.alerts)").contains("jane"))
        #expect(try nights.workspace.bytes("report.prom").text.contains("receiptwatch_complete 0"))
        #expect(try nights.workspace.bytes("report.html").text.contains("the command sh ended with status"))
        #expect(try nights.run(after: 1).changes == [])

        try nights.workspace.write("query.sh", "cat warehouse/$1.jsonl")
        let mended = try nights.run(after: 1)
        #expect(mended.status == 0, "\(mended.problems)")
        #expect(mended.total == 40)
        #expect(mended.changes == ["complete"])
    }

    @Test func aStuckWarehouseIsToldOnceAndLosesNoDay() throws {
        let nights = try Nights(sources: [Nights.commandSource])
        try nights.workspace.write("query.sh", "cat warehouse/$1.jsonl || true")
        try nights.export(daysAgo: 8, to: "warehouse")
        #expect(try (2...8).reversed().flatMap { try nights.run(after: $0).changes } == ["problem"])
        try nights.export(daysAgo: 7, 6, 5, 4, 3, 2, 1, to: "warehouse")
        #expect(try nights.run(after: 1).total == 80)
    }

    @Test func anEditedContractIsAppliedToFilesThatAreStored() throws {
        let nights = try Nights(more: "contract: billing.json")
        try nights.export(daysAgo: 1)
        try nights.workspace.write(
            "billing.json", #"{"title": "billing", "x-family": "apple.transaction", "required": ["price"]}"#)
        #expect(try nights.run(after: 1).status == 0)
        try nights.workspace.write(
            "billing.json", #"{"title": "billing", "x-family": "apple.transaction", "required": ["prize"]}"#)
        #expect(try nights.run(after: 1).changes == ["new"])
    }

    @Test func aMistypedKeyReachesTheReportsAndTheAlert() throws {
        let nights = try Nights(more: "time-colum: at")
        try nights.export(daysAgo: 1)
        let night = try nights.run(after: 1)
        #expect(night.problems == ["receiptwatch.yml:6: unknown key 'time-colum'; did you mean 'time-column'?"])
        #expect(night.total == 0)
        #expect(night.changes == ["problem"])
    }

    @Test(arguments: ["yesterday", "2030-01-01", "2001-01-01"]) func aWrongFirstDayIsRefused(day: String) throws {
        let night = try Nights(sources: [Nights.commandSource]).run(after: 1, flags: "--since \(day)")
        #expect(night.run.errors.contains("--since: expected a date from"))
        #expect(night.alerts == [])
    }

    @Test func aCommandIsStoppedAtItsTimeLimit() throws {
        let nights = try Nights(sources: ["{name: slow, command: [sleep, '600'], time-limit: 1}"])
        let night = try nights.run(after: 1)
        #expect(night.status == 2)
        #expect(night.problems.first?.contains("stopped after 1 second") == true, "\(night.problems)")
    }

    @Test func noShellReadsACommand() throws {
        let nights = try Nights(sources: ["{command: [echo, '$(touch made); `touch made`', '>made']}"])
        try nights.run(after: 1)
        #expect(try nights.workspace.run("test -e made").status == 1)
    }

    @Test func aSourceThatGoesQuietIsNoticedWhileAnotherFlows() throws {
        let nights = try Nights(sources: [Nights.folderSource, "{name: other, path: other}"])
        try nights.export(daysAgo: 4, 3, 2, 1)
        try nights.export(daysAgo: 4, to: "other", adding: ["webOrderLineItemId": "2000000000000001"])
        let night = try nights.run(after: 1)
        #expect(night.status == 2)
        #expect(night.problems.only?.hasPrefix("source other: its newest record is of \(Nights.day(4))") == true)
    }

    @Test(arguments: ["server: missing.csv\nstore: missing.json", "accepted: query.sh", "pull: [nowhere]"])
    func aStepThatFailsStopsNoOther(setting: String) throws {
        let nights = try Nights(more: setting)
        try nights.export(daysAgo: 1, adding: ["tier": "gold"])
        let night = try nights.run(after: 1)
        #expect(night.status == 2)
        #expect(night.total == 10)
        #expect(night.changes == ["problem", "new"])
    }

    @Test func oneUnsignedRecordDoesNotKeepADeadSourceAlive() throws {
        let nights = try Nights()
        let signed = try DatedRecords.transactions(daysAgo: 6...7, perDay: 10).map(DatedRecords.signed)
        try nights.workspace.write("export/signed", signed.asLines)
        #expect(try nights.run(after: 6).status == 0)
        try nights.workspace.write("export/stray", DatedRecords.transaction(daysAgo: 1).compact)
        let night = try nights.run(after: 1)
        #expect(night.problems.only?.contains("is of \(Nights.day(6))") == true, "\(night.problems)")
    }

    @Test func aSourceMayAllowItselfMoreDays() throws {
        let nights = try Nights(sources: ["{name: weekly, path: export, max-age: 7}"])
        try nights.export(daysAgo: 6)
        #expect(try nights.run(after: 1).problems == [])
    }

    @Test func aDamagedHistoryStillGivesReportsAndAnAlert() throws {
        let nights = try Nights()
        try nights.export(daysAgo: 1)
        try nights.workspace.write("history.db", "This is no database, and it is long enough to be read as one.")
        let night = try nights.run(after: 1)
        #expect(night.status == 2)
        #expect(night.report["complete"] == false.json)
        #expect(night.changes == ["problem"])
    }

    @Test func twoRunsAtOnceStoreAndSayEverythingOnce() throws {
        let nights = try Nights()
        try nights.export(daysAgo: 2, 1, adding: ["tier": "gold"])
        let run = "receiptwatch run --now \(Nights.day(0)) >/dev/null"
        let night = try nights.run(script: "\(run) & \(run); echo $?; wait $!; echo $?")
        #expect(night.run.output == "1\n1\n")
        #expect(night.total == 20)
        #expect(night.changes == ["new"])
    }

    @Test func aRunThatIsKilledWhileItReadsLosesNoDay() throws {
        let nights = try Nights(sources: [Nights.commandSource])
        try nights.export(daysAgo: 3, 2, 1, to: "warehouse")
        try nights.workspace.write("query.sh", "cat warehouse/$1.jsonl; [ $1 != \(Nights.day(3)) ] || kill -9 $PPID")
        #expect(try nights.run(after: 2, flags: "--since \(Nights.day(3))").status == 137)
        try nights.workspace.write("query.sh", "cat warehouse/$1.jsonl")
        #expect(try nights.run(after: 1).total == 30)
    }

    private static let postgres: String? =
        (try? FileManager.default.contentsOfDirectory(atPath: "/usr/lib/postgresql"))?
        .map { "/usr/lib/postgresql/\($0)/bin" }.first { FileManager.default.fileExists(atPath: $0 + "/initdb") }

    @Test(.enabled(if: postgres != nil, "PostgreSQL is not installed"))
    func daysInPostgreSQLBecomeAnAlert() throws {
        let query = "SELECT * FROM receipts WHERE received::date = '{day}'"
        let nights = try Nights(
            sources: ["{name: db, command: [psql, -X, --csv, -c, \"\(query)\"], time-column: received, id-column: id}"],
            alerts: "{url-from: HOOK}")
        let rows = try (1...6).flatMap { ago in
            try DatedRecords.transactions(daysAgo: ago...ago, perDay: 10).map {
                "\(Nights.day(ago)) 23:00:00,\(try DatedRecords.signed(ago == 1 ? $0.setting("tier", to: "gold") : $0))"
            }
        }
        try nights.workspace.write("rows.csv", rows.asLines)
        // The server refuses to run as root, and listens only on a socket in its own folder.
        let night = try nights.run(
            script: """
                export PGHOST=$(mktemp -d /tmp/receiptwatch-XXXXXX) PGPORT=5432 PGUSER=billing PGDATABASE=postgres PGTZ=UTC
                [ $(id -u) != 0 ] || { chown nobody $PGHOST; owner='runuser -u nobody --'; }
                server() { (cd /; $owner \(try #require(Self.postgres))/"$@" -D $PGHOST/data >/dev/null); }
                trap 'server pg_ctl stop -m immediate; rm -r $PGHOST' EXIT
                server initdb -U billing -A trust --no-sync
                server pg_ctl start -w -l $PGHOST/log -o "-k $PGHOST -c listen_addresses="
                psql -Xq -c 'CREATE TABLE receipts (id serial, received timestamptz, body text)' \\
                    -c '\\copy receipts (received, body) FROM rows.csv CSV'
                receiptwatch run --now \(Nights.day(2)) --since \(Nights.day(6)) >/dev/null; echo $?
                receiptwatch run --now \(Nights.day(0)) >/dev/null; echo $?
                """)
        #expect(night.run.output == "0\n1\n", "\(night.run.errors)")
        #expect(night.total == 60)
        #expect(night.alerts.only?["text"]?.string?.contains("tier") == true)
    }
}
