import ReceiptFormats
import ReceiptSchemas
import ReceiptTrust

/// Something that is wrong with a record, or worth a note. Equal issues of many records add up to one finding.
///
/// It holds no customer data.
package enum Issue: Hashable, Sendable {
    case deviation(Deviation.Kind, family: String, path: String)
    /// A document has more deviations than are listed.
    case tooManyDeviations
    /// The record's top-level keys, in order of name.
    case unrecognized(keys: [String])
    case unreadable(UnreadableCause)
    case repaired(Layer)
    /// It is a library's or a database's copy.
    case rewritten
    case invalidSignature(family: String?)
    case untrustedSignature(family: String?)
    case foreignApp
    case unreadableTime
    /// The id is that of a firm rule.
    case ruleBroken(id: String, family: String)
    /// Its details say how. `value` tells breaches at one path apart.
    case contractBroken(family: String, path: String, value: String?)

    /// A further fact, in which records with the same issue may differ.
    package enum Detail: Hashable, Sendable {
        /// Of an unknown field.
        case content(FieldContent)
        /// Of a record that is cut off, in bytes.
        case length(Int)
        case signatureFault(Signature.Fault)
        /// The bundle id of another app.
        case app(String)
        case breach(Breach)
        /// What was undone in a copy.
        case rewrites(Set<Rewrite>)
        /// The paths of the fields that break a rule.
        case fields([String])
    }

    /// How a document breaks a contract.
    package enum Breach: Hashable, Sendable {
        case deviation(Deviation.Kind)
        /// A list has this order, and the consumer assumes another.
        case order(ListOrder)
    }

    static let noKeys: String = "(no keys)"

    /// Whether it is about a record that could be an empty list of voided purchases.
    package var mayBeEmptyVoidedPage: Bool {
        guard case .unrecognized(let keys) = self else { return false }
        return keys == [Self.noKeys] || VoidedPage.keys.isSuperset(of: keys)
    }

    /// Whether the input chose its path or value, so that there can be any number of its kind.
    package var isOpenEnded: Bool {
        switch self {
        case .deviation(.unknownField, _, _), .deviation(.unknownValue, _, _), .unrecognized, .contractBroken: true
        case .deviation, .tooManyDeviations, .unreadable, .repaired, .rewritten, .invalidSignature, .untrustedSignature,
            .foreignApp, .unreadableTime, .ruleBroken:
            false
        }
    }
}

/// An issue as one record has it.
package struct RecordIssue: Sendable {
    package let issue: Issue
    package var detail: Issue.Detail?
    /// What is particular to this record, such as a byte offset.
    package var note: String?
    /// Whether it is in a document with a valid signature, which only the store can have written.
    package var isSigned: Bool = false
    /// The consumers whose contracts it breaks, in order.
    package var consumers: [String] = []
    /// False for what is found inside a forgery or another app's receipt, which raises no finding of its own.
    package var isCounted: Bool = true
}
