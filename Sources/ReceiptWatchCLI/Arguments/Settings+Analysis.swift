import ReceiptAnalysis
import ReceiptSchemas
import ReceiptWire

extension Option {
    static let baseline: Option = Option(
        "baseline", .path("PATH"), repeatable: true,
        help: "Compare with these dumps or profiles instead of with earlier days")
}

/// Turns flags into requests.
extension Settings {
    func analysis() throws -> Analysis {
        var analysis = Analysis(scan: try scan())
        analysis.mostDaysOld = try mostDaysOld()
        analysis.learningAdvice.paths = operands
        analysis.learningAdvice.flags = [Option.column, .table, .query, .pattern, .schemas].flatMap { option in
            all(option).map { (option.name, $0) }
        }
        return analysis
    }

    /// The files that `option` names or, without any, the history. Nil if there is neither.
    func traffic(namedBy option: Option) throws(Failure) -> Traffic.Input? {
        if let paths = all(option).nonEmpty { return Traffic.Input(files: try dumps(at: paths)) }
        guard let history = self[.history] else { return nil }
        return Traffic.Input(files: try dumps(at: []), history: history)
    }

    func driftRequest(on paths: [String], schemas: SchemaSet) throws -> DriftRequest {
        var request = DriftRequest(traffic: Traffic.Input(files: try dumps(at: paths), history: self[.history]))
        request.expectations = try expectations(schemas: schemas)
        request.catalogs = try catalogs()
        request.baseline = try all(.baseline).nonEmpty.map { Traffic.Input(files: try dumps(at: $0)) }
        return request
    }

    func historyUpdate(schemas: SchemaSet) throws -> HistoryUpdate? {
        try self[.history].map {
            try HistoryUpdate(path: $0, part: self[.part], allowsFewer: isOn(.allowFewer), schemas: schemas)
        }
    }

    /// Whether there is anything to look a finding up in.
    func hasInput(besides paths: [String]) -> Bool { !paths.isEmpty || self[.history] != nil || !all(.store).isEmpty }

    func lookUp(_ text: String, in paths: [String]) throws -> FindingLookup {
        let id = text.lowercased()
        guard id.utf8.count == 8, Hex.decode(id.utf8Bytes)?.count == 4 else {
            throw Failure("this is no finding's id; give the 8 hexadecimal digits that a report shows")
        }
        let analysis = try analysis()
        let schemas = analysis.scan.schemas
        return try FindingLookup(
            id: id, in: driftRequest(on: paths, schemas: schemas),
            fixtures: all(.fixtures).nonEmpty.map { try fixtures(at: $0, schemas: schemas) }, analysis: analysis)
    }
}
