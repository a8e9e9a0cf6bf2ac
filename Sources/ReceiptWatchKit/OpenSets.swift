/// How a receipt's shape compares with the schemas. Later releases may add values.
public struct Verdict: RawRepresentable, Hashable, Sendable {
    /// The name in the command-line tool's output.
    public let rawValue: String

    /// Wraps a name.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// It fits a known version.
    public static let conforms: Verdict = Verdict(rawValue: "conforms")
    /// It is of a known family, but something in it is not understood.
    public static let deviates: Verdict = Verdict(rawValue: "deviates")
    /// It was parsed, but is of no known family.
    public static let unrecognized: Verdict = Verdict(rawValue: "unrecognized")
    /// It could not be parsed.
    public static let unreadable: Verdict = Verdict(rawValue: "unreadable")
    /// It is blank.
    public static let empty: Verdict = Verdict(rawValue: "empty")
}

/// What is known about who made a document. Later releases may add values.
public struct SignatureState: RawRepresentable, Hashable, Sendable {
    /// The name in the command-line tool's output.
    public let rawValue: String

    /// Wraps a name.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The store signed it.
    public static let valid: SignatureState = SignatureState(rawValue: "valid")
    /// The mathematics holds, but the chain does not, as with Xcode's receipts.
    public static let untrusted: SignatureState = SignatureState(rawValue: "untrusted")
    /// The signature does not match.
    public static let invalid: SignatureState = SignatureState(rawValue: "invalid")
    /// Its format has no signature, or it was taken out of its envelope.
    public static let unsigned: SignatureState = SignatureState(rawValue: "unsigned")
}

/// Where a receipt was made. Later releases may add values.
public struct Environment: RawRepresentable, Hashable, Sendable {
    /// The name in the command-line tool's output.
    public let rawValue: String

    /// Wraps a name.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Real money.
    public static let production: Environment = Environment(rawValue: "production")
    /// The store's test environment, TestFlight and App Review.
    public static let sandbox: Environment = Environment(rawValue: "sandbox")
    /// StoreKit testing in Xcode.
    public static let xcode: Environment = Environment(rawValue: "xcode")
}
