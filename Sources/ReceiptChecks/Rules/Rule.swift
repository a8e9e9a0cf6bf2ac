import ReceiptFormats
import ReceiptSchemas
import ReceiptWire

/// Something that the fields of a genuine record always, or nearly always, agree in.
///
/// A rule conforms to one of the protocols below for each kind of subject that it checks, and is listed in `Rules.all`.
/// Rules are types and not values, so that threads call them without counting references to shared memory.
protocol Rule: SendableMetatype {
    static var info: RuleInfo { get }

    // These follow from its protocols.
    static var asTwinsRule: (any TwinsRule.Type)? { get }
    static var asPurchaseRule: (any PurchaseRule.Type)? { get }
    static var asRenewalRule: (any RenewalRule.Type)? { get }
    static var asListRule: (any ListRule.Type)? { get }
    static var asDocumentRule: (any DocumentRule.Type)? { get }
    static var asEnvelopeRule: (any EnvelopeRule.Type)? { get }
    static var asStatusRule: (any StatusRule.Type)? { get }
}

protocol TwinsRule: Rule {
    static func check(_ date: SpelledDate) -> Outcome
static func check(each dates: View<Classification.Twins>, in document: Receipt) -> Outcomes
}

protocol PurchaseRule: Rule {
    static func check(_ purchase: Purchase) -> Outcome
static func check(each purchases: View<Purchase>, upToFirstBreach: Bool) -> Outcomes
}

protocol RenewalRule: Rule {
    static func check(renewal: Entity) -> Outcome
}

protocol ListRule: Rule {
    /// - Parameter list: The purchases of one list, of which there are at least two.
    /// - Returns: The first breach that it finds.
    static func check(list: ArraySlice<Purchase>) -> Outcome
}

protocol DocumentRule: Rule {
    static func check(_ contents: Contents) -> Outcome
}

protocol EnvelopeRule: Rule {
    static func check(_ inner: Entity, inside envelope: Entity) -> Outcome
}

protocol StatusRule: Rule {
    static func check(_ status: Status) -> Outcome
}

/// What a rule says of one subject.
enum Outcome {
    /// The subject lacks the fields, or is one of the rule's exceptions.
    case notApplicable
    case kept
    /// The fields that contradict each other, the most suspect first.
    case broken([FieldReference])

    @inline(__always)
    static func broken(if isBroken: Bool, _ fields: @autoclosure () -> [FieldReference]) -> Outcome {
        isBroken ? .broken(fields()) : .kept
    }
}

/// Lengths of time in milliseconds, for tolerances.
enum Milliseconds {
    static let minute: Int64 = 60_000
    static let hour: Int64 = 60 * minute
    static let day: Int64 = 24 * hour
}

extension Instant {
    func isLater(than other: Instant, by tolerance: Int64) -> Bool { milliseconds > other.milliseconds + tolerance }

    /// Receipts give times to the second, and responses to the millisecond.
    var wholeSeconds: Int64 { (milliseconds < 0 ? milliseconds - 999 : milliseconds) / 1000 }
}
