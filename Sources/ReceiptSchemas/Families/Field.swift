import ReceiptWire

/// What a family's schema says about one path, in the form that the classifier walks.
package struct Field: Sendable {
    /// A role, and the fixed text that a field or value gives it.
    struct Implication: Sendable {
        let role: Role
        /// An index into the family's `meanings`.
        let meaning: Int32
    }

    /// One value of an `enum`.
    package struct Constant: Sendable {
        package let text: String
        package let lifetime: Lifetime
        package internal(set) var isSeasonal: Bool = false
        /// What it stands for, if it is a code.
        package internal(set) var summary: String?
        /// What libraries call it, if it is a code.
        var names: [String] = []
        /// What the field's role is filled with in place of `text`.
        var meaning: Int32?
        var implications: [Implication] = []
    }

    /// Which of a family's versions, by position, have a field or value.
    package struct Lifetime: Sendable {
        package var since: Int = 0
        /// The first version without it.
        package var until: Int?

        package func includes(_ version: Int) -> Bool { since <= version && version < until ?? .max }
    }

    package enum Sensitivity: String, NamedChoice, Sendable {
        /// Never printed.
        case secret
        /// Printed only by `inspect` and `normalize`.
        case identifier
    }

    /// What decides whether a field is there, if the store's format does not.
    package enum Driver: String, NamedChoice, Sendable {
        /// What the customer did, as with a revocation date.
        case behaviour
        /// Who asked for the document, as with a device's verification.
        case request
    }

    /// What becomes of an object's members that the schema does not name.
    enum Others: Sendable {
        case forbidden, ignored
        case described(by: Int)
    }

    /// The little that the classifier needs for every value. It holds no references, so reading it counts none.
    struct Essentials: Sendable {
        var types: ChoiceSet<JSONType> = .any
        var spellings: ChoiceSet<Spelling> = ChoiceSet([])
        /// The spellings that show a scalar to be legal, and to do no more than fill `role`.
        var routineSpellings: ChoiceSet<Spelling> = ChoiceSet([])
        /// The same for a field that must also have one of its `constants`.
        var constantSpellings: ChoiceSet<Spelling> = ChoiceSet([])
        var scrutiny: Spelling.Scrutiny = .plain
        var tag: BERTag?
        var since: Int = 0
        var role: Role?
        var isIdentifier: Bool = false
        var zeroIsAbsent: Bool = false
        var isDocumentStratum: Bool = false
        var hasConstants: Bool = false
        /// Whether its constants are only those that are known, so that another value is legal too.
        var allowsOtherValues: Bool = false
        /// Whether it has a `remainder`, `repeats` or `documents`.
        var hasExtras: Bool = false
        var hasPrefixes: Bool = false
        /// Its position among the members of its object.
        var ordinal: Int = 0
        var items: Int?
        var entity: EntityKind?
        /// In the family's `Tables`.
        var requirements: Range<Int> = 0..<0
        /// The members that its requirements are about, by their ordinals. An object that has them all meets every one.
        var requiredMembers: UInt64?
        var implications: Range<Int> = 0..<0
        var firstConstant: Int = 0
        /// Of an object, how many dates it gives in several spellings.
        var twinCount: Int = 0
        /// Of one such spelling, its place in the object's `twins`.
        var twin: (group: Int, form: DateTwins.Form)?
    }

    /// The field's position in its family's `fields`.
    package let id: Int
    package let name: String
    package let path: String
    package internal(set) var summary: String?
    package internal(set) var lifetime: Lifetime = Lifetime()
    package internal(set) var sensitivity: Sensitivity?
    /// The ASN.1 attribute type that carries it.
    package internal(set) var attribute: Int?
    /// The families of the signed document that it holds.
    package internal(set) var documents: [String] = []
    /// Whether its value, or for a free value its presence, decides which of its siblings to expect.
    package internal(set) var isStratum: Bool = false
    /// Whether it comes and goes with what the app sells and offers, rather than with the store's format.
    package internal(set) var isSeasonal: Bool = false
    package internal(set) var follows: Driver?
    /// Whether the store only passes on what the app gave it.
    package internal(set) var isFromApp: Bool = false
    /// If it is a status, the values that are no failure.
    package internal(set) var successes: [String]?
    package internal(set) var constants: [Constant] = []
    package internal(set) var members: [Int] = []
    package internal(set) var items: Int?
    /// Where a `$ref` leads in a circle, the field around this one that describes it.
    package internal(set) var repeats: Int?
    /// A legal value, for `mint`.
    package internal(set) var example: JSON?
    /// The object or list that it is in.
    package internal(set) var parent: Int?
    /// Of an object, the members that spell one date in several ways.
    package internal(set) var twins: [DateTwins] = []
    package internal(set) var entity: EntityKind?
    var essentials: Essentials = Essentials()
    var others: Others = .ignored
    /// Members that must be there, always or whenever another one is.
    var requirements: [(member: Int, ifPresent: Int?)] = []
    var implications: [Implication] = []
    /// The meaning of a free value that starts in a certain way. The first match counts.
    var prefixes: [(start: Bytes, meaning: Int32)] = []
    /// The keywords that have no faster form here.
    var remainder: Validator?

    package var types: ChoiceSet<JSONType> { essentials.types }
    package var spellings: ChoiceSet<Spelling> { essentials.spellings }
    package var tag: BERTag? { essentials.tag }
    package var scrutiny: Spelling.Scrutiny { essentials.scrutiny }
    package var role: Role? { essentials.role }
    package var zeroIsAbsent: Bool { essentials.zeroIsAbsent }

    /// In a map, the field that describes the value of any key.
    package var mapValues: Int? { if case .described(let id) = others { id } else { nil } }

    /// Whether it is how a document says that it is from the sandbox.
    package var tellsEnvironment: Bool { gives(.environment) }

    /// Whether it fills the role, or implies something for it.
    package func gives(_ wanted: Role) -> Bool {
        role == wanted || (implications + constants.flatMap(\.implications)).contains { $0.role == wanted }
    }

    /// The members that an object must have when it has `member`, or for nil always.
    package func membersRequired(beside member: Int?) -> [Int] {
        requirements.filter { $0.ifPresent == member }.map(\.member)
    }
}
