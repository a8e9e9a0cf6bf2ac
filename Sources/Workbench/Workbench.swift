import Foundation
import ReceiptReports
import ReceiptSchemas
import SampleTraffic

/// The tool behind the Makefile's `samples`, `demo`, `bench`, `docs` and `scoreboard`.
@main
enum Workbench {
    static func main() throws {
        let arguments = Array(CommandLine.arguments.dropFirst())
        let schemas = try SchemaSet()
        switch (arguments.first, arguments.dropFirst().first.map { URL(filePath: $0) }) {
        case ("samples", let folder?): try Samples.write(to: folder, schemas: schemas)
        case ("month", let folder?): try writeMonth(to: folder, schemas: schemas)
        case ("bench", let folder?): try BenchInput(schemas: schemas, folder: folder).write()
        case ("docs", let folder?):
            try Data(FindingsPage.markdown.utf8).write(to: folder.appending(path: "findings.md"))
            try Data(RulesPage.markdown.utf8).write(to: folder.appending(path: "rule-list.md"))
        case ("scoreboard", nil): print(try Scoreboard(schemas: schemas).table())
        default:
            print("usage: Workbench samples FOLDER | month FOLDER | bench FOLDER | docs FOLDER | scoreboard")
            exit(2)
        }
    }

    /// A month in which, as with iOS 11, fields that a consumer relies on disappear.
    private static func writeMonth(to folder: URL, schemas: SchemaSet) throws {
        let simulator = try TrafficSimulator(schemas: schemas)
        var month = Month(seed: 11, perDay: 160)
        month.planted = (.fieldsVanish, day: 21)
        try FileManager.default.createDirectory(at: folder.appending(path: "export"), withIntermediateDirectories: true)
        try Data(simulator.rootPEM.utf8).write(to: folder.appending(path: "test-root.pem"))
        for day in 0..<month.days {
            try Data(simulator.dump(of: month, day: day)).write(
                to: folder.appending(path: "export/\(month.firstDay.advanced(by: day)).jsonl"))
        }
    }
}
