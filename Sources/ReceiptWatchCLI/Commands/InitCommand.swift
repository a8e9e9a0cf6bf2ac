import Foundation
import ReceiptAnalysis
import ReceiptDumps
import ReceiptWire

extension Option {
    fileprivate static let configurationOutput: Option = Option(
        "output", .path("FILE"), help: "Write here instead of to receiptwatch.yml; - is standard output")
    /// The flags of `init` that become keys of the configuration.
    fileprivate static let passedOnToRun: [Option] = [.column, .table, .query, .pattern] + ofRecords
}

extension Command {
    static let initialize: Command = Command(
        name: "init", operands: "PATH", operandCount: 1...1,
        summary: "Look at an export, and write a receiptwatch.yml for run",
        examples: [("receiptwatch init export/ && receiptwatch run", "From an export to the first report")],
        ownOptions: [.configurationOutput, .now] + Option.passedOnToRun,
        commonOptions: [.column, .trust]
    ) { given in
        let settings = given.ignoringConfiguration(of: [.configurationOutput])
        let path = settings[.configurationOutput] ?? Configuration.defaultPath
        let export = settings.operands[0]
        guard export != .standardInput else {
            throw Failure("init needs a file or a folder, which run can read again")
        }
        var existing = stat()
        guard path == "-" || lstat(path, &existing) != 0 else {
            throw Failure("\(path) is already there; give --output FILE to write another")
        }
        let survey = ExportSurvey(
            of: InputFile.withoutPipes(try settings.dumps(at: [export])), with: try settings.scan())
        for (file, reason) in survey.leftOut.prefix(10) { Terminal.complain("left out \(file): \(reason)") }
        guard !survey.groups.isEmpty else {
            throw Failure("no file of \(export) could be read, so nothing was written")
        }

        // Paths in a configuration are relative to it.
        let isHere = !path.contains("/")
        func pathInConfiguration(_ file: String) -> String {
            isHere ? file : URL(filePath: file).standardizedFileURL.path
        }
        let flags = Option.passedOnToRun.compactMap { option in
            let values = settings.all(option).map { option.replacingPath(in: $0, by: pathInConfiguration) }
            return values.isEmpty ? nil : (key: option.name, values: values)
        }
        let draft = ConfigurationDraft(
            survey: survey, export: pathInConfiguration(export), given: flags, pathInConfiguration: pathInConfiguration)
        try OutputFile.write(draft.text, to: path)
        guard path != "-" else { return .clean }
        try Terminal.show(nextSteps(after: survey, writing: path, today: settings.now.day))
        return .clean
    }

    private static func nextSteps(after survey: ExportSurvey, writing path: String, today: Day) -> String {
        let run = "receiptwatch run" + (path == Configuration.defaultPath ? "" : " --config \(path)")
        let apps = survey.apps.isEmpty ? "" : " of \(survey.apps.listed("and"))"
        let stale = survey.newestDay.flatMap { newest in
            newest.distance(to: today) > Analysis.defaultMostDaysOld
                ? "The newest record that was sampled is of \(newest). For an export that has ended, add --now with the day after its last."
                : nil
        }
        let lines = [
            "Wrote \(path), with \(survey.groups.count.counting("source"))\(apps). Check its columns, and then:",
            "  \(run)",
            "That writes report.html. Then add an alert to the file, and have the same command run each night.",
            survey.isMostlyUntrusted
                ? "Most records are signed under a root that is not Apple's. If it is yours, set trust in the file."
                : nil,
            stale,
        ]
        return lines.compactMap { $0?.printable }.asLines
    }
}
