import ReceiptFindings
import ReceiptFormats
import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// Says in a sentence or two what an issue is.
package struct IssueWording {
    let subject: Finding.Subject
    /// How many records have each detail.
    let details: [String: Int]
    let consumers: [String]
    let schemas: SchemaSet

    package init(subject: Finding.Subject, details: [String: Int], consumers: [String], schemas: SchemaSet) {
        self.consumers = consumers
        self.subject = subject
        self.details = details
        self.schemas = schemas
    }

    private var path: String { subject.path.flatMap { $0.isEmpty ? nil : $0 } ?? "The document" }
    private var value: String { subject.value ?? "" }
    private var field: Field? { schemas.field(of: subject) }

    /// Most frequent first.
    private var rankedDetails: [(key: String, value: Int)] {
        details.sorted { ($1.value, $0.key) < ($0.value, $1.key) }
    }

    package var message: String {
        switch subject.kind {
        case .unknownField:
            "\(path) is in no known version. It holds: \(rankedDetails.prefix(3).map(\.key).joined(separator: "; "))."
        case .missingField:
            "\(path) is missing, though every known version has it."
        case .typeChanged:
            "\(path) is of type \(value)\(expectedType.map { ", not \($0)" } ?? "")."
        case .unknownValue:
            "\(path) has \(value == "*" ? "a value that looks like data" : "the value \(value)"), which is in no known version."
        case .formatChanged:
            changedFormat
        case .duplicateKey:
            "\(path) is there twice in one object, and parsers differ on which counts."
        case .unrecognized:
            "The record was parsed, but is of no known family. Its keys: \(value.replacing(",", with: ", ").shortened(to: 160))."
        case .unreadable:
            "\(subject.path ?? "The record") cannot be read: \(Unreadable.Cause(rawValue: value)?.prose ?? value)."
                + clusterOfCuts
        case .invalidSignature:
            "The signature is invalid: \(faults)."
        case .untrustedSignature:
            "The signer is not trusted: \(faults)."
        case .foreignApp:
            "The receipt is of another app: \(breakdown { $0 })."
        case .repaired:
            "The receipt was \(Layer(rawValue: value)?.prose ?? value). It was read all the same."
        case .unreadableTime:
            "The time column holds something that is not a time, so the record is dated as if it had none."
        case .overflow:
            Bound(rawValue: value).map(Self.overflow)
                ?? "A record has more than \(Deviations.limit) distinct deviations. Only the first are reported."
        case .contractBroken:
            brokenContract
        default:
            subject.title + "."
        }
    }

    var schemaExtension: JSON? {
        guard let family = subject.family.flatMap({ schemas[$0] }), let path = subject.path else { return nil }
        if subject.kind == .unknownValue { return family.schemaExtension(value: value, at: path) }
        let types = Set(details.keys.map { String($0.prefix { $0 != "," }) }).sorted()
        return subject.kind == .unknownField ? family.schemaExtension(fieldAt: path, types: types) : nil
    }

    private var brokenContract: String {
        let breach =
            switch rankedDetails.first.flatMap({ Finding.Kind(rawValue: $0.key) }) {
            case .missingField: "is missing"
            case .unknownField: "is a key that is not allowed"
            case .typeChanged: "is of type \(value)"
            case .unknownValue: value == "*" ? "has a value that is not allowed" : "has the value \(value)"
            case .orderChanged: "is in \(value) order"
            default: "fails the rule on \(value)"
            }
        return "\(path) \(breach), which breaks \(consumers.listed("and"))."
    }

    package static func overflow(of bound: Bound) -> String {
        let things = bound == .issues ? "unknown fields and values" : bound.rawValue
        let fate =
            bound == .segments || bound == .apps ? "counted together as \(Profile.others)" : "counted but not listed"
        return "There are more than \(bound.limit.grouped) distinct \(things). The rest are \(fate)."
    }

    private var expectedType: String? {
        guard let field else { return nil }
        if !field.documents.isEmpty { return "a signed " + field.documents.listed("or") }
        return field.tag?.description ?? field.types.choices.map(\.name).listed("or")
    }

    private var changedFormat: String {
        guard let spelling = Spelling(name: value) else { return "\(path) breaks a rule of its schema: \(value)." }
        let expected = (field?.spellings.choices ?? []).prefix(2).map(\.prose).listed("or")
        return "\(path) is written as \(spelling.prose)\(expected.isEmpty ? "" : ", not as " + expected)."
    }

    private var faults: String { breakdown { Signature.Fault(rawValue: $0)?.description ?? $0 } }

    private func breakdown(naming name: (String) -> String) -> String {
        let named = rankedDetails.prefix(3).map { name($0.key) + (details.count > 1 ? " (\($0.value.grouped))" : "") }
        return named.joined(separator: "; ") + (details.count > 3 ? "; and others" : "")
    }

    /// Cuts in transit fall anywhere. Cuts at one length are a column's or a logger's limit.
    private var clusterOfCuts: String {
        guard let (text, count) = rankedDetails.first, let length = Int(text), count >= 2,
            count * 4 >= details.values.reduce(0, +)
        else { return "" }
        let known = [65_535: "a MySQL TEXT column", 32_767: "a spreadsheet cell", 4000: "a VARCHAR(4000) column"]
        return " \(count.grouped) are cut at exactly \(length.grouped) bytes, "
            + (known[length].map { "the size of \($0)." } ?? "which points to the limit of a column or a logger.")
    }
}
