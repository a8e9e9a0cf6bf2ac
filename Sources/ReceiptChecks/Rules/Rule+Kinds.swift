// A cast from `any Rule.Type` searches every conformance in the program, and for all rules that takes longer than a
// thousand records do. So each kind of rule says what it is.

extension Rule {
    static var asTwinsRule: (any TwinsRule.Type)? { nil }
    static var asPurchaseRule: (any PurchaseRule.Type)? { nil }
    static var asRenewalRule: (any RenewalRule.Type)? { nil }
    static var asListRule: (any ListRule.Type)? { nil }
    static var asDocumentRule: (any DocumentRule.Type)? { nil }
    static var asEnvelopeRule: (any EnvelopeRule.Type)? { nil }
    static var asStatusRule: (any StatusRule.Type)? { nil }
}

extension TwinsRule {
    static var asTwinsRule: (any TwinsRule.Type)? { self }
}

extension PurchaseRule {
    static var asPurchaseRule: (any PurchaseRule.Type)? { self }
}

extension RenewalRule {
    static var asRenewalRule: (any RenewalRule.Type)? { self }
}

extension ListRule {
    static var asListRule: (any ListRule.Type)? { self }
}

extension DocumentRule {
    static var asDocumentRule: (any DocumentRule.Type)? { self }
}

extension EnvelopeRule {
    static var asEnvelopeRule: (any EnvelopeRule.Type)? { self }
}

extension StatusRule {
    static var asStatusRule: (any StatusRule.Type)? { self }
}
