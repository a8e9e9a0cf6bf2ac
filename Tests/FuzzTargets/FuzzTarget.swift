import ReceiptCatalog
import ReceiptDumps
import ReceiptFormats
import ReceiptImport
import ReceiptProfile
import ReceiptReconcile
import ReceiptScan
import ReceiptSchemas
import ReceiptWire
import ReceiptXML

/// A parser, and what must hold of it for any input. libFuzzer and the tests run the same code.
package enum FuzzTarget: String, CaseIterable, Sendable {
    case ber, json, plist, csv, unwrapper, dump, copy, log, sql, source, ledger, xml, form, openapi

    package struct Violation: Error {
        let promise: String
    }

    private static let examiner: Result<Examiner, any Error> = Result {
        Examiner(reader: ReceiptReader(schemas: try SchemaSet(), trust: Trust()), now: SampleRecords.now)
    }

    package func run(_ input: Bytes) throws {
        switch self {
        case .ber:
            let outline = BEROutline(input)
            try check((outline.failure?.offset ?? 0) <= input.count, "an error lies within the input")
        case .json:
            try checkRewriting(try? Document.json(input, allowingNaN: true))
        case .plist:
            try checkRewriting(try? Document.propertyList(input))
        case .csv:
            for quoting in [CSVDialect.Quoting.doubled, .backslash, .copy] {
                try checkRows(of: input, in: CSVDialect(separator: .comma, quoting: quoting))
            }
        case .unwrapper:
            try checkReading(Self.examiner.get().reader.read(input, now: SampleRecords.now))
        case .dump, .log:
            try checkDump(input)
        case .sql:
            try checkDump("-- MySQL dump\n".utf8Bytes + input)
            try checkDump("INSERT INTO ".utf8Bytes + input)
        case .copy:
            try checkCopy(input)
        case .source:
            try checkSourceCode(input)
        case .ledger:
            try checkLedger(input)
        case .xml:
            try checkDump("<a>\n<b/></a>\n".utf8Bytes + input)
            try checkLearning(from: try? Document.xml(input))
        case .form:
            try checkLearning(from: FormBody.document(input))
        case .openapi:
            let draft = try? APIDescription(input).draft(of: "A", asFamily: "a.b", today: SampleRecords.now.day)
            _ = try draft.map(Self.family)
        }
    }

    private func check(_ holds: Bool, _ promise: String) throws {
        guard holds else { throw Violation(promise: promise) }
    }

    private func checkRewriting(_ document: Document?) throws {
        guard let tree = document?.root.json else { return }
        try check(try JSON(parsing: tree.compact.utf8Bytes) == tree, "what is written reads back the same")
    }

    private func checkRows(of input: Bytes, in dialect: CSVDialect) throws {
        var rest = input
        while case .at(let end) = dialect.endOfRow(in: rest) {
            let cells = dialect.cells(of: rest[..<end])
            try check(cells.joined().count <= end - rest.startIndex, "cells hold no more than their row")
            rest = rest[(end + 1)...]
        }
        try check(!dialect.cells(of: rest).isEmpty, "a row has a cell")
    }

    private func checkReading(_ reading: Reading) throws {
        try check(reading.signature?.state != .valid, "nothing is valid without a trusted root")
        _ = reading.receipt?.transactions
        _ = reading.receipt?.verifyResponse(now: SampleRecords.now)
    }

    private func checkCopy(_ input: Bytes) throws {
        let reading = try Self.examiner.get().reader.read(input, now: SampleRecords.now)
        try checkReading(reading)
        try checkRewriting(reading.receipt?.classification.root.document)
        try checkRewriting((try? Document.json(input)).flatMap { TypedValues.removed(from: $0.root) }?.document)
    }

    private func checkSourceCode(_ input: Bytes) throws {
        var store = Catalog()
        store.products = ["com.example.monthly", "coins_100"].map {
            Product(id: $0, origin: Locator(source: "", line: 1))
        }
        for name in ["a.swift", "a.ts", "a.py", "a.rb", "a.sql", ".env"] {
            var reader = ServerReader(mappings: [], store: store)
            guard let file = try? CatalogFile(path: name, content: input) else { return }
            try reader.read(file)
            let found = reader.catalog.searchingCode(beside: store).products
            try check(found.allSatisfy { $0.origin.line >= 1 }, "a product has a line")
            try check(Set(found.map(\.id)).count == found.count, "an id that is mentioned twice is one product")
        }
    }

    /// It throws if the draft is no schema.
    private static func family(of draft: SchemaDraft) throws -> Family? {
        try SchemaSet(adding: [SchemaFile(path: "a.json", text: draft.schema.compact.utf8Bytes)])["a.b"]
    }

    private func checkLearning(from body: Document?) throws {
        guard let body else { return }
        try checkRewriting(body)
        var sampling = Sampling()
        sampling.add(body.root)
        guard let draft = SchemaLearner(sampling).draft(ofFamily: "a.b", today: SampleRecords.now.day) else { return }
        try check(
            try Self.family(of: draft)?.classify(body.root).deviations.isEmpty == true,
            "a body fits what was learned from it")
    }

    private func checkLedger(_ input: Bytes) throws {
        let reconciliation = try Reconciliation()
        let ledger = Ledger(sources: [MemoryDump(name: "ledger", bytes: input)])
        guard (try? reconciliation.read(ledger, probe: Self.examiner.get().reader.probe)) != nil else { return }
        let judgement = try reconciliation.judgement(
            by: Reconciliation.Terms(ledgerTime: SampleRecords.now), recordsStart: nil)
        try check(judgement.findings.isEmpty, "a ledger alone shows no fault")
    }

    private func checkDump(_ input: Bytes) throws {
        let examiner = try Self.examiner.get()
        var options = DumpOptions()
        if input.count.isMultiple(of: 2) { options.timeColumn = "at" }
        guard let dump = try? DumpReader(bytes: input, options: options, probe: examiner.reader.probe) else { return }
        var builder = ProfileBuilder()
        while let batch = dump.nextBatch() {
            _ = batch.forEachRecord { builder.add(examiner.examine($0, from: "-").profiled) }
        }
        let schemas = examiner.reader.schemas
        let stored = builder.finish().encoded(schemas: schemas)
        var reader = ProfileReader(schemas: schemas)
        try check(try reader.read(stored[...]).encoded(schemas: schemas) == stored, "a profile reads back the same")
    }
}
