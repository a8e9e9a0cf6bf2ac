import ReceiptFindings
import ReceiptMint
import ReceiptSchemas
import ReceiptWire

/// One thing about a document that a parser can trip over, and so a fixture should show.
struct Feature: Hashable {
    enum Aspect: Hashable {
        /// Any document of the family.
        case document
        case presence, absence, repetition
        case spelling(Spelling)
        case width(Int)
        /// The name of a JSON or ASN.1 type.
        case type(String)
        case value(String)
        case order(ListOrder)
        case encoding(String)
    }

    let family: String
    let path: String
    let aspect: Aspect
    /// The sort of object that it is about, such as `type=Consumable`. Nil for any.
    var stratum: String?

    var inAnyStratum: Feature { with(aspect) }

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
        case .type(let type): (.untestedSpelling, type, "\(path) as \(type)")
        case .value(let value): (.untestedValue, value, "\(path) \(value)")
        case .order(let order): (.untestedOrder, order.rawValue, "\(path) in \(order.rawValue) order")
        case .encoding(let encoding): (.untestedSpelling, encoding, "receipts in the encoding \(encoding)")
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

extension Feature {
    /// What the records of a finding of `scan` or `drift` show. Nil if it is not about their shape.
    ///
    /// `detail` is the commonest of the finding's details, which for a broken contract is the kind of breach.
    init?(shownBy subject: Finding.Subject, detail: String?, in schemas: SchemaSet) {
        let kind = subject.kind == .contractBroken ? detail.flatMap(Finding.Kind.init) : subject.kind
        guard let family = subject.family, let kind, let aspect = Self.aspect(of: subject, as: kind, in: schemas)
        else { return nil }
        self.init(family: family, path: subject.path ?? "", aspect: aspect)
    }

    private static func aspect(of subject: Finding.Subject, as kind: Finding.Kind, in schemas: SchemaSet) -> Aspect? {
        guard subject.path != nil else {
            guard kind != .valueAppeared else { return .document }
            let isStyle = [.formatChanged, .signerChanged].contains(kind)
            return subject.value.flatMap {
                isStyle && TestCertificate.PKCS7Style(showing: $0) != nil ? .encoding($0) : nil
            }
        }
        switch (kind, subject.value) {
        case (.unknownField, _), (.fieldAppeared, _): return .presence
        case (.missingField, _), (.fieldVanished, _): return .absence
        case (.duplicateKey, _): return .repetition
        case (.typeChanged, let type?): return .type(type)
        case (.unknownValue, let value?), (.valueAppeared, let value?), (.rateChanged, let value?): return .value(value)
        case (.rateChanged, nil): return schemas.field(of: subject)?.items.map { _ in .spelling(.emptyList) }
        case (.orderChanged, let order?): return ListOrder(rawValue: order).map(Aspect.order)
        case (.formatChanged, let form?):
            let digits = form.hasSuffix("-digits") ? UInt8(form.prefix { $0 != "-" }) : nil
            return Spelling(name: form).map(Aspect.spelling) ?? digits.map { .width(Int($0)) }
        default: return nil
        }
    }
}
