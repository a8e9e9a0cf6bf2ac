import Foundation
import ReceiptDumps
import ReceiptWire
import Testing

struct FileSystemTests {
    private let workspace: Workspace

    init() throws {
        workspace = try Workspace(dump: DatedRecords.transactions(daysAgo: 1...1, perDay: 5).map(\.compact))
    }

    @Test(arguments: ["export", "export/*", "export export/real/day"]) func linksCountOnce(paths: String) throws {
        let run = try workspace.run(
            """
            mkdir -p export/real; mv dump export/real/day
            ln -s real/day export/a; ln -s real export/latest; ln export/real/day export/real/twin
            receiptwatch scan \(paths) --format json
            """)
        #expect(try run.json["sources"]?.array?.map { $0["source"] } == ["export/real/day".json])
        #expect(try run.json["records"]?["total"]?.integer == 5)
    }

    @Test func aNamedPipeInAFolderIsPassedOverWithANote() throws {
        let run = try workspace.run("mkdir export; mv dump export; mkfifo export/pipe; receiptwatch scan export")
        #expect(run.status == 0)
        #expect(run.output.contains("export/pipe: passed over"))
    }

    @Test func aFileThatShrinksIsNotAShorterFile() throws {
        let line = Shared.record("apple.transaction")
        try workspace.write("long", Array(repeating: line, count: 1000).asLines)
        let path = workspace.folder.appending(path: "long").path
        let content = try PlainContent(of: #require(DumpFile.list([path]).first))
        let reader = try DumpReader(content, options: DumpOptions(), probe: Shared.reader.probe)
        #expect(truncate(path, off_t((line.utf8.count + 1) * 900)) == 0)
        while reader.nextBatch() != nil {}
        #expect(reader.failure?.description.contains("shrank") == true)
    }

    /// The scan waits on a pipe, with its output file begun.
    private func interruptedScan(prefix: String, signal: String) throws -> Workspace.Run {
        try workspace.run(
            """
            mkdir out; mkfifo input; exec 3<>input
            \(prefix) receiptwatch scan - --output out/report <input 3>&- &
            until [ -n "$(ls -A out)" ]; do sleep 0.05; done
            kill -\(signal) $!; \(prefix.isEmpty ? "" : "cat dump >&3; exec 3>&-;") wait $!; echo $? $(ls -A out)
            """)
    }

    @Test(arguments: [("HUP", 129), ("TERM", 143)]) func aSignalLeavesNoFile(signal: String, status: Int) throws {
        #expect(try interruptedScan(prefix: "", signal: signal).output == "\(status)\n")
    }

    @Test func underNohupTheScanGoesOn() throws {
        #expect(try interruptedScan(prefix: "nohup", signal: "HUP").output == "0 report\n")
    }

    @Test func acceptsAtOnceKeepEveryEntry() throws {
        let run = try workspace.run(
            """
            for n in {0..7}; do receiptwatch accept 0000a00$n --reason known >/dev/null & done; wait
            grep -c 0000a00 receiptwatch-accepted.yml
            """)
        #expect(run.output == "8\n")
    }
}
