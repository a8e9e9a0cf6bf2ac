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
