import ReceiptFormats
import ReceiptScan
import ReceiptSchemas
import ReceiptWire
import Synchronization

extension Option {
    fileprivate static let family: Option = Option(
        "family", .text("NAME"), help: "The new family's name, or the one that a contract is for")
    fileprivate static let having: Option = Option(
        "having", .text("KEY"), help: "Only learn from records with this top-level key, or this root element")
    fileprivate static let contractFor: Option = Option(
        "contract-for", .text("CONSUMER"), help: "Draft a contract from a service's fixtures instead")
}

extension Command {
    static let schemaLearn: Command = Command(
        name: "schema learn", operands: "PATH…", operandCount: 1...Int.max,
        summary: "Write the schema of a new family from samples, or draft a contract from fixtures",
        examples: [
            (
                "receiptwatch schema learn callbacks.jsonl --family carrier.callback --output schemas/carrier.json",
                "A new provider"
            ),
            (
                "receiptwatch schema learn Tests/Fixtures --contract-for entitlements --output entitlements.json",
                "What a service's tests feed it"
            ),
        ],
        ownOptions: [.family, .having, .contractFor, .output] + Option.reading,
        commonOptions: [.having, .column]
    ) { settings in
        let consumer = settings[.contractFor]
        let name = settings[.family]
        guard consumer != nil || name != nil else {
            throw Failure("schema learn needs --family NAME or --contract-for CONSUMER")
        }
        if consumer == nil, let name { try requireNewFamily(name) }
        let samplings = try sample(settings) { reading in
            switch reading.outcome {
            case .unrecognized(let value, _): consumer == nil ? [(name ?? "", value)] : []
            case .receipt(let receipt):
                receipt.documents.map { ($0.family.name, $0.classification.root) }.filter {
                    name == nil || $0.0 == name
                }
            case .unreadable, .empty: []
            }
        }
        guard let (found, sampling) = samplings.first else {
            throw Failure(
                consumer == nil
                    ? "there is no JSON, XML or form record of an unknown family\(settings[.having].map { " with the key '\($0)'" } ?? "") to learn from; scan says what the records are"
                    : "there is no fixture of \(name ?? "a known family"); scan says what the records are")
        }
        guard samplings.count == 1 else {
            throw Failure("the fixtures are of \(samplings.keys.sorted().listed("and")); choose one with --family")
        }

        let learned = "learned from \(sampling.sampleCount.counting("sample")) of \(found)"
        if let consumer, let family = try settings.schemaSet()[found] {
            let contract = sampling.contract(for: consumer, family: family)
            try settings.write(schema: contract, saying: learned, notes: [])
            return .clean
        }
        guard let draft = SchemaLearner(sampling).draft(ofFamily: found, today: settings.now.day) else {
            throw Failure("no key is in every sample, so they are of several families; choose one with --having KEY")
        }
        try settings.write(schema: draft.schema, saying: learned, notes: draft.notes)
        return .clean
    }

    /// On one thread, so that members keep the order of the input.
    private static func sample(
        _ settings: Settings, documents: @escaping @Sendable (Reading) -> [(family: String, Value)]
    ) throws -> [String: Sampling] {
        let key = settings[.having]
        let samplings = SharedSamplings()
        var scan = try settings.scan()
        scan.jobs = 1
        scan.readsProfiles = false
        let observer = Scan.Output(
            render: { record, _ in
                for (family, value) in documents(record.reading)
                where value.kind == .object && key.map({ value[$0] != nil }) ?? true {
                    samplings.byFamily.withLock { $0[family, default: Sampling()].add(value) }
                }
            }, write: { (_: [Never]) in })
        scan.outputs = [observer]
        if let problem = try scan.run(settings.dumps(at: settings.operands)).problems.first {
            throw Failure(problem)
        }
        return samplings.byFamily.withLock { $0 }
    }
}

private final class SharedSamplings: Sendable {
    let byFamily: Mutex<[String: Sampling]> = Mutex([:])
}
