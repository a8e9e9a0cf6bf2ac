import Foundation
import ReceiptMint
import ReceiptReports
import ReceiptStandIn
import ReceiptWire

extension Option {
    fileprivate static let folder: Option = Option(
        "output", .path("DIR"), help: "The folder to write, which is created if need be")
}

extension Command {
    static let mintRoot: Command = Command(
        name: "mint root", operands: "", operandCount: 0...0, summary: "Make a test root and its keys",
        examples: [("receiptwatch mint root --output test-root", "Then give test-root/root.pem to --trust")],
        ownOptions: [.folder]
    ) { settings in
        guard let folder = settings.typedOutput, folder != "-" else { throw Failure("mint root needs --output DIR") }
        let files = try TestRoot().files
        if let taken = files.first(where: { FileManager.default.fileExists(atPath: folder + "/" + $0.name) }) {
            throw Failure(
                "\(folder)/\(taken.name) is already there, and a new root would not verify what the old one signed; give --output another folder"
            )
        }
        try OutputFile.createFolder(folder)
        for file in files {
            try OutputFile(folder + "/" + file.name, isPrivate: file.isSecret).finish(with: file.content)
        }
        try Terminal.show(
            "Made a test root. Sign with --root \(folder), and trust it with --trust \(folder)/root.pem.".printable
                + "\n")
        return .clean
    }

    static let mintScenario: Command = Command(
        name: "mint scenario", operands: "FILE", operandCount: 1...1,
        summary: "Play a customer's story, and write its receipt, response, transactions and notifications",
        examples: [
            ("receiptwatch mint scenario upgrade.yml --root test-root --output fixtures", "A file for each format"),
            ("receiptwatch mint scenario upgrade.yml --decoded", "All of them, to read"),
        ],
        ownOptions: [.folder, .decoded] + Option.scenarioDefaults + [.app, .schemas, .now]
    ) { settings in
        let path = settings.operands[0]
        let schemas = try settings.schemaSet()
        let writer = try DraftWriter(settings, schemas: schemas)
        let (scenario, simulation) = try settings.reading(path) { text, files in
            let scenario = try Scenario(
                named: path.scenarioName, text: text, on: settings.defaults(), files: files)
            return (scenario, try scenario.played(now: settings.now))
        }
        let files = try simulation.outputs(of: scenario, in: schemas).map {
            (name: $0.name, text: try writer.lines(of: $0.drafts))
        }
        guard let folder = settings.typedOutput, folder != "-" else {
            try Terminal.show(files.map(\.text).joined())
            return .clean
        }
        try OutputFile.createFolder(folder)
        for (name, text) in files { try OutputFile.write(text, to: folder + "/" + name) }
        let timeline = simulation.events.map {
            [
                $0.customer.account.now.toTheSecond, $0.customer.purchase.product.id, $0.notificationType.type,
                $0.notificationType.subtype ?? "",
            ]
        }
        let summary = "Wrote \(files.map(\.name).listed("and")) in \(folder).".printable
        try Terminal.show((TextTable(rows: timeline).lines + [summary]).asLines)
        return .clean
    }
}
