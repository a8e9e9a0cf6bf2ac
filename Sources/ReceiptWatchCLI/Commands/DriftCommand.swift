import ReceiptDumps
import ReceiptProfile

extension Command {
    static let drift: Command = Command(
        name: "drift", operands: "[PATH…]", operandCount: 0...Int.max,
        summary: "Report what scan finds, and what changed over the days of dumps, profiles or the history",
        examples: [
            ("receiptwatch drift --history history.db --format html --output report.html", "The morning report"),
            ("receiptwatch drift export/ --time-column received_at --by app_version", "Straight from dumps"),
            ("receiptwatch drift november.profile --baseline october.profile", "One set against another"),
        ],
        ownOptions: ReportOutput.options + [.failOnNew, .history, .maxAge, .baseline, .contract] + CatalogInput.options
            + Option.reading,
        commonOptions: Option.mainColumns
    ) { settings in
        guard !settings.operands.isEmpty || settings[.history] != nil else {
            throw Failure("drift needs a PATH or --history DB")
        }
        var analysis = try settings.analysis()
        let output = try ReportOutput(settings, for: &analysis)
        let request = try settings.driftRequest(on: settings.operands, schemas: analysis.scan.schemas)
        return try output.deliver(analysis.report(for: request))
    }

    static let merge: Command = Command(
        name: "merge", operands: "PROFILE…", operandCount: 1...Int.max,
        summary: "Add profiles up. A record that is in two of them counts twice",
        examples: [("receiptwatch merge parts/ --output all.profile", "Every profile in a folder")],
        ownOptions: [.output, .schemas]
    ) { settings in
        let schemas = try settings.schemaSet()
        var sum = Profile()
        var reader = ProfileReader(schemas: schemas)
        for file in InputFile.withoutPipes(try settings.dumps(at: settings.operands)) {
            do { sum.merge(try reader.read(PlainContent(of: file))) } catch { throw Failure("\(file.path): \(error)") }
        }
        try OutputFile(settings[.output]).finish(with: Profile(merging: [sum]).encoded(schemas: schemas))
        return .clean
    }
}
