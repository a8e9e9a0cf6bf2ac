import ReceiptConfig
import ReceiptImport
import ReceiptSchemas
import ReceiptWire

extension Option {
    fileprivate static let object: Option = Option("object", .text("NAME"), help: "The schema or webhook to import")
    fileprivate static let family: Option = Option("family", .text("NAME"), help: "The new family's name")
}

extension Command {
    static let schemaImport: Command = Command(
        name: "schema import", operands: "FILE", operandCount: 1...1,
        summary: "Write the schema of a new family from a vendor's OpenAPI or Google discovery document",
        examples: [
            (
                "receiptwatch schema import openapi.yaml --object Event --family pay.event --output schemas/pay.json",
                "One named schema"
            )
        ],
        ownOptions: [.object, .family, .output]
    ) { settings in
        let path = settings.operands[0]
        guard let object = settings[.object], let family = settings[.family] else {
            throw Failure("schema import needs --object NAME and --family NAME")
        }
        try requireNewFamily(family)
        let draft: SchemaDraft
        do {
            let description = try APIDescription(try InputFile.text(path))
            draft = try description.draft(of: object, asFamily: family, today: settings.now.day)
        } catch let error as TreeError {
            throw Failure(error, in: path)
        } catch let error as ImportError {
            throw Failure("\(path): \(error)")
        }
        try settings.write(schema: draft.schema, saying: "imported \(object) as \(family)", notes: draft.notes)
        return .clean
    }
}
