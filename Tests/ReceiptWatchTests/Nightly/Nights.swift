import ReceiptWire
import Testing

/// A folder with a nightly job, whose alerts go to a receiver on loopback.
struct Nights {
    struct Night {
        let run: Workspace.Run
        /// Null if none was written.
        let report: JSON
        fileprivate let calls: [JSON]

        var status: Int32 { run.status }
        var total: Int? { report["records"]?["total"]?.integer }
        var problems: [String] { report["problems"]?.array?.compactMap(\.string) ?? [] }
        var alerts: [JSON] { bodies(sentTo: "HOOK") }
        /// How each item of the night's alerts is news, such as "new".
        var changes: [String] { alerts.flatMap { $0["news"]?.array ?? [] }.compactMap { $0["change"]?.string } }
        var hadHeartbeat: Bool { !bodies(sentTo: "ALIVE").isEmpty }

        func bodies(sentTo variable: String) -> [JSON] {
            calls.filter { $0["to"]?.string == variable }.compactMap { $0["body"] }
        }
    }

    static let folderSource: String = "{name: devices, path: export}"
    static let commandSource: String = "{name: warehouse, command: [sh, query.sh, '{day}'], time-limit: 60}"

    let workspace: Workspace

    init(sources: [String] = [folderSource], alerts: String = "{url-from: HOOK, format: json}", more: String = "")
        throws
    {
        workspace = try Workspace([
            "query.sh": "echo $1 >> asked; cat warehouse/$1.jsonl",
            "receiptwatch.yml": """
            trust: root.pem
            sources: [\(sources.joined(separator: ", "))]
            reports: [report.json, report.html, report.prom]
            alerts: [\(alerts)]
            heartbeat: {url-from: ALIVE}
            \(more)
            """,
        ])
    }

    static func day(_ daysAgo: Int) -> Day { Shared.now.day.advanced(by: -daysAgo) }

    /// Writes ten records for each day, with the fields in `adding`.
    func export(daysAgo: Int..., to folder: String = "export", adding: JSON = [:]) throws {
        for ago in daysAgo {
            let records = DatedRecords.transactions(daysAgo: ago...ago, perDay: 10).map { $0.overlaid(with: adding) }
            try workspace.write("\(folder)/\(Self.day(ago)).jsonl", records.map(\.compact).asLines)
        }
    }

    /// The run of the morning after the day that lies `after` days back.
    @discardableResult
    func run(after daysAgo: Int, flags: String = "", mishap: String = "none") throws -> Night {
        try run(script: "exec receiptwatch run --now \(Self.day(daysAgo - 1)) \(flags)", mishap: mishap)
    }

    func run(script: String, mishap: String = "none") throws -> Night {
        try workspace.write("night.sh", script)
        let receiver = Workspace.fixtures.appending(path: "alert_receiver.py").path
        let run = try workspace.run("rm -f report.json; \(Workspace.python) '\(receiver)' \(mishap) '. ./night.sh'")
        return Night(
            run: run, report: (try? JSON(parsing: workspace.bytes("report.json"))) ?? .null,
            calls: try workspace.run("cat calls.log").jsonLines)
    }
}
