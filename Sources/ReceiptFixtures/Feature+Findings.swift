import ReceiptFindings
import ReceiptProfile
import ReceiptWire

/// How features are named in findings.
extension Feature {
    var inAnyStratum: Feature { with(aspect) }

    /// The same, but only in one sort of object.
    func inStratum(_ stratum: String?) -> Feature {
        Feature(family: family, path: path, aspect: aspect, stratum: stratum)
    }

    /// Another aspect of the same field, in any sort of object.
    func with(_ aspect: Aspect) -> Feature { Feature(family: family, path: path, aspect: aspect) }

    /// The path of the object that it is a member of.
    var objectPath: String { path.split(separator: ".").dropLast().joined(separator: ".") }

    /// The words complete "Production has …".
    private var facts: (kind: Finding.Kind, value: String?, words: String) {
        switch aspect {
        case .document: (.untestedFamily, nil, "\(family) records")
        case .presence: (.untestedField, nil, path)
        case .absence: (.untestedAbsence, nil, "\(objectPath.nonEmpty ?? "records") without \(name)")
        case .repetition: (.untestedSpelling, "twice", "\(path) twice in one object")
        case .spelling(let spelling):
            (.untestedSpelling, spelling.name, "\(path) as \(spelling == .text ? "text" : spelling.prose)")
        case .width(let digits): (.untestedSpelling, "\(digits)-digits", "\(path) with \(digits) digits")
        case .type(let type): (.untestedSpelling, type.name, "\(path) as \(type.name)")
        case .value(let value): (.untestedValue, value, "\(path) \(value)")
        case .order(let order): (.untestedOrder, order.rawValue, "\(path) in \(order.rawValue) order")
        case .encoding(let encoding):
            (.untestedSpelling, encoding.rawValue, "receipts in the encoding \(encoding.rawValue)")
        case .digest(let digest): (.untestedSpelling, digest.rawValue, "signatures with \(digest.rawValue)")
        }
    }

    private var name: Substring { path.split(separator: ".").last ?? "" }

    var words: String { facts.words + (stratum.map { " (where \($0))" } ?? "") }

    /// As something that only production has.
    var untested: Finding.Subject {
        let value = [facts.value, stratum].compactMap(\.self).joined(separator: ", ")
        return Finding.Subject(facts.kind, family: family, path: path.nonEmpty, value: value.nonEmpty)
    }

    /// As something that only the fixtures have.
    var outdated: Finding.Subject {
        Finding.Subject(
            .outdatedFixture, family: family, path: path.nonEmpty, value: aspect == .absence ? "absent" : facts.value)
    }
}
