import Foundation
import ReceiptAnalysis
import ReceiptConfig
import ReceiptDrift
import ReceiptHistory
import ReceiptSchemas
import ReceiptWire

extension Option {
    static let history: Option = Option("history", .path("DB"), help: "The SQLite file of daily profiles")
    static let maxAge: Option = Option(
        "max-age", .text("DAYS"),
        help: "How old the newest record or a snapshot may be (default 2; for dumps, no limit)")
    static let contract: Option = Option(
        "contract", .path("FILE"), repeatable: true, help: "A JSON Schema of what one consumer accepts")
    static let accepted: Option = Option(
        "accepted", .path("FILE"), help: "The accepted findings (default receiptwatch-accepted.yml)")
}

extension Settings {
    func contracts(schemas: SchemaSet) throws -> [Contract] {
        try all(.contract).map { try Contract(SchemaFile(path: $0, text: InputFile.text($0)), schemas: schemas) }
    }

    func expectations(schemas: SchemaSet) throws(Failure) -> [Expectation] {
        try configuration?.read("expect") { list throws(TreeError) in
            try list.items.map { item throws(TreeError) in try Expectation(item, schemas: schemas) }
        } ?? []
    }

    func mostDaysOld() throws(Failure) -> Int? { try count(.maxAge, in: 0...36_500) }

    var acceptancePath: String { self[.accepted] ?? pathBesideConfiguration("receiptwatch-accepted.yml") }

    func acceptanceFile() throws(Failure) -> AcceptanceFile {
        guard FileManager.default.fileExists(atPath: acceptancePath) else { return AcceptanceFile() }
        let text = try InputFile.text(acceptancePath)
        do { return try AcceptanceFile(parsing: text) } catch {
            throw Failure(error, in: acceptancePath)
        }
    }

    func openHistory(schemas: SchemaSet) throws -> History {
        guard let path = self[.history] else { throw Failure("no history is named; give --history DB") }
        return try History(path: path, creating: false, schemas: schemas)
    }
}
