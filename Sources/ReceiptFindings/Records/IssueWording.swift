import ReceiptChecks
import ReceiptProfile
import ReceiptSchemas
import ReceiptWire

/// Says in a sentence or two what an issue is.
package struct IssueWording {
    private static let mostFields: Int = 6

    private let issue: Issue
    /// How many records have each detail, the most frequent first.
    private let details: [(key: Issue.Detail, value: Int)]
    private let consumers: [String]
    private let schemas: SchemaSet

    package init(_ issue: Issue, details: [Issue.Detail: Int], consumers: [String], schemas: SchemaSet) {
        self.issue = issue
        self.details = details.ranked
        self.consumers = consumers
        self.schemas = schemas
    }

    package var message: String {
        switch issue {
        case .deviation(let kind, let family, let path):
            message(for: kind, at: path, field: schemas[family]?.field(at: path))
        case .tooManyDeviations:
            "A record has more than \(Deviations.limit) distinct deviations. Only the first are reported."
        case .unrecognized(let keys):
            "The record was parsed, but is of no known family. Its keys: \(keys.joined(separator: ", ").shortened(to: 160))."
        case .unreadable(let cause):
            "The record cannot be read: \(cause.prose)." + clusterOfCuts
        case .invalidSignature:
            "The signature is invalid: \(breakdown)."
        case .untrustedSignature:
            "The signer is not trusted: \(breakdown)."
        case .foreignApp:
            "The receipt is of another app: \(breakdown)."
        case .repaired(let layer):
            "The receipt was \(layer.prose). It was read all the same."
        case .rewritten:
            messageForCopies
        case .unreadableTime:
            "The time column holds something that is not a time, so the record is dated as if it had none."
        case .ruleBroken(let id, _):
            message(forRule: id)
        case .contractBroken(_, let path, let value):
            "\(Self.name(of: path)) \(breach(showing: value ?? "")), which breaks \(consumers.listed("and"))."
        }
    }

    /// The `--schemas` extension that would make an unknown field or value known.
    var schemaExtension: JSON? {
        guard case .deviation(let kind, let name, let path) = issue, let family = schemas[name] else { return nil }
        if case .unknownValue(let value) = kind { return family.schemaExtension(value: value, at: path) }
        guard kind == .unknownField else { return nil }
        let types = details.compactMap { if case .content(let content) = $0.key { content.type } else { nil } }
        return family.schemaExtension(fieldAt: path, types: Set(types))
    }

    private static func name(of path: String) -> String { path.isEmpty ? "The document" : path }

    private func message(for kind: Deviation.Kind, at path: String, field: Field?) -> String {
        let name = Self.name(of: path)
        switch kind {
        case .unknownField:
            return
                "\(name) is in no known version. It holds: \(details.prefix(3).map(\.key.prose).joined(separator: "; "))."
        case .missingField:
            return "\(name) is missing, though every known version has it."
        case .typeChanged(let type):
            return "\(name) is of type \(type.name)\(field.map { ", not \($0.expectedType)" } ?? "")."
        case .unknownValue(let value):
            let phrase = value == .mask ? "a value that looks like data" : "the value \(value)"
            return "\(name) has \(phrase), which is in no known version."
        case .spellingChanged(let spelling):
            let expected = (field?.spellings.choices ?? []).prefix(2).map(\.prose).listed("or")
            return "\(name) is written as \(spelling.prose)\(expected.isEmpty ? "" : ", not as " + expected)."
        case .constraintFailed(let constraint):
            return "\(name) breaks a rule of its schema: \(constraint.rawValue)."
        case .duplicateKey:
            return "\(name) is there twice in one object, and parsers differ on which counts."
        case .unreadable(let cause):
            return "\(path) cannot be read: \(cause.prose)."
        }
    }

    private var messageForCopies: String {
        let found = Set(
            details.flatMap { if case .rewrites(let rewrites) = $0.key { rewrites } else { Set<Rewrite>() } })
        let losses = [
            found.contains(where: \.isOfModel)
                ? "A model drops the fields that it does not know, so new ones do not show." : nil,
            found.contains(.zeroValues)
                ? "A zero that the store sent cannot be told from one that was filled in." : nil,
            found.contains(.decodedDocuments) ? "A decoded document has no signature to check." : nil,
        ]
        let undone = Rewrite.allCases.filter(found.contains).map(\.prose).listed("and")
        return
            (["The record is a copy of what the store sent. These were undone: \(undone)."] + losses.compactMap(\.self)
            + ["Storing the raw body is better."]).joined(separator: " ")
    }

    private func message(forRule id: String) -> String {
        let breach = Rules.info(id).map { "\($0.breach) \($0.consequence)" } ?? "The rule \(id) is broken."
        let paths = details.flatMap { if case .fields(let paths) = $0.key { paths } else { [String]() } }
        let named = paths.distinct
        return named.isEmpty ? breach : "\(breach) See \(Array(named.prefix(Self.mostFields)).listed("and"))."
    }

    /// The commonest way in which a contract is broken.
    private func breach(showing value: String) -> String {
        let general = "fails the rule on \(value)"
        guard case .breach(let breach) = details.first?.key else { return general }
        return switch breach {
        case .deviation(.missingField): "is missing"
        case .deviation(.unknownField): "is a key that is not allowed"
        case .deviation(.typeChanged(let type)): "is of type \(type.name)"
        case .deviation(.unknownValue(.mask)): "has a value that is not allowed"
        case .deviation(.unknownValue(let value)): "has the value \(value)"
        case .deviation(.spellingChanged), .deviation(.constraintFailed), .deviation(.duplicateKey),
            .deviation(.unreadable):
            general
        case .order(let order): "is in \(order.rawValue) order"
        }
    }

    private var breakdown: String {
        let named = details.prefix(3).map { $0.key.prose + (details.count > 1 ? " (\($0.value.grouped))" : "") }
        return named.joined(separator: "; ") + (details.count > 3 ? "; and others" : "")
    }

    /// Cuts in transit fall anywhere. Cuts at one length are a column's or a logger's limit.
    private var clusterOfCuts: String {
        guard let (detail, count) = details.first, case .length(let length) = detail, count >= 2,
            count * 4 >= details.reduce(0, { $0 + $1.value })
        else { return "" }
        let known = [65_535: "a MySQL TEXT column", 32_767: "a spreadsheet cell", 4000: "a VARCHAR(4000) column"]
        return " \(count.grouped) are cut at exactly \(length.grouped) bytes, "
            + (known[length].map { "the size of \($0)." } ?? "which points to the limit of a column or a logger.")
    }
}

extension Bound {
    package var overflowMessage: String {
        let fate = self == .apps ? "counted together as \(Profile.others)" : "counted but not listed"
        return "There are more than \(limit.grouped) distinct \(members). The rest are \(fate)."
    }
}

extension Issue.Detail {
    fileprivate var prose: String { if case .signatureFault(let fault) = self { fault.description } else { text } }
}

extension Field {
    fileprivate var expectedType: String {
        guard documents.isEmpty else { return "a signed " + documents.listed("or") }
        return tag?.description ?? types.choices.map(\.name).listed("or")
    }
}
