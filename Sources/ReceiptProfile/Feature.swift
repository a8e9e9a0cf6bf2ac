import ReceiptChecks
import ReceiptFormats
import ReceiptSchemas
import ReceiptTrust

/// One thing about a document that a parser can trip over, and so a fixture should show.
package struct Feature: Hashable, Sendable {
    package enum Aspect: Hashable, Sendable {
        /// Any document of the family.
        case document
        case presence, absence, repetition
        case spelling(Spelling)
        /// An identifier's number of digits.
        case width(Int)
        case type(ValueType)
        case value(String)
        case order(ListOrder)
        case encoding(Receipt.Encoding)
        case digest(Digest)
    }

    package let family: String
    package let path: String
    package let aspect: Aspect
    /// The sort of object that it is about, such as `type=Consumable`. Nil for any.
    package var stratum: String?

    package init(family: String, path: String, aspect: Aspect, stratum: String? = nil) {
        self.family = family
        self.path = path
        self.aspect = aspect
        self.stratum = stratum
    }

    /// What the records with an issue show. Nil if it is not about their shape.
    ///
    /// Only a broken contract needs its `detail`.
    package init?(shownBy issue: Issue, detail: Issue.Detail? = nil) {
        switch issue {
        case .deviation(let kind, let family, let path):
            guard let aspect = Aspect(.deviation(kind)) else { return nil }
            self.init(family: family, path: path, aspect: aspect)
        case .contractBroken(let family, let path, _):
            guard case .breach(let breach) = detail, let aspect = Aspect(breach) else { return nil }
            self.init(family: family, path: path, aspect: aspect)
        case .tooManyDeviations, .unrecognized, .unreadable, .repaired, .rewritten, .invalidSignature,
            .untrustedSignature, .foreignApp, .unreadableTime, .ruleBroken:
            return nil
        }
    }
}

extension Feature.Aspect {
    fileprivate init?(_ breach: Issue.Breach) {
        switch breach {
        case .deviation(.unknownField): self = .presence
        case .deviation(.missingField): self = .absence
        case .deviation(.duplicateKey): self = .repetition
        case .deviation(.typeChanged(let type)): self = .type(type)
        case .deviation(.unknownValue(let value)): self = .value(value)
        case .deviation(.spellingChanged(let spelling)): self = .spelling(spelling)
        case .deviation(.constraintFailed), .deviation(.unreadable): return nil
        case .order(let order): self = .order(order)
        }
    }
}
