extension ReceiptWatch {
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
        /// It is signed, but its key was not given, or it was rewritten since.
        public static let unchecked: SignatureState = SignatureState(rawValue: "unchecked")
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

    /// What sort of product was bought. Later releases may add values.
    public struct ProductType: RawRepresentable, Hashable, Sendable {
        /// The name in the command-line tool's output.
        public let rawValue: String

        /// Wraps a name.
        public init(rawValue: String) { self.rawValue = rawValue }

        /// Used up, and bought again.
        public static let consumable: ProductType = ProductType(rawValue: "consumable")
        /// Bought once, and kept.
        public static let nonConsumable: ProductType = ProductType(rawValue: "non_consumable")
        /// Consumable or not. Google Play does not say.
        public static let oneTime: ProductType = ProductType(rawValue: "one_time")
        /// A subscription that ends by itself.
        public static let nonRenewing: ProductType = ProductType(rawValue: "non_renewing")
        /// A subscription that renews.
        public static let autoRenewable: ProductType = ProductType(rawValue: "auto_renewable")
    }

    /// The offer under which a period was bought. Later releases may add values.
    public struct OfferType: RawRepresentable, Hashable, Sendable {
        /// The name in the command-line tool's output.
        public let rawValue: String

        /// Wraps a name.
        public init(rawValue: String) { self.rawValue = rawValue }

        /// For new subscribers.
        public static let introductory: OfferType = OfferType(rawValue: "introductory")
        /// Signed by the developer.
        public static let promotional: OfferType = OfferType(rawValue: "promotional")
        /// Redeemed with a code.
        public static let offerCode: OfferType = OfferType(rawValue: "offer_code")
        /// For former subscribers.
        public static let winBack: OfferType = OfferType(rawValue: "win_back")
        /// For subscribers about to cancel.
        public static let retention: OfferType = OfferType(rawValue: "retention")
    }

    /// How the user came by a purchase. Later releases may add values.
    public struct Ownership: RawRepresentable, Hashable, Sendable {
        /// The name in the command-line tool's output.
        public let rawValue: String

        /// Wraps a name.
        public init(rawValue: String) { self.rawValue = rawValue }

        /// They bought it.
        public static let purchased: Ownership = Ownership(rawValue: "purchased")
        /// A member of their family did.
        public static let familyShared: Ownership = Ownership(rawValue: "family_shared")
        /// They were given a seat.
        public static let assigned: Ownership = Ownership(rawValue: "assigned")
    }

    /// Where the payment for a purchase stands.
    public struct PaymentState: RawRepresentable, Hashable, Sendable {
        /// The name in the command-line tool's output.
        public let rawValue: String

        /// Wraps a name.
        public init(rawValue: String) { self.rawValue = rawValue }

        /// It was paid, or was free.
        public static let paid: PaymentState = PaymentState(rawValue: "paid")
        /// It is not paid yet, so grant nothing.
        public static let pending: PaymentState = PaymentState(rawValue: "pending")
        /// It was called off.
        public static let cancelled: PaymentState = PaymentState(rawValue: "cancelled")
        /// It was refunded or revoked, in whole or in part.
        public static let refunded: PaymentState = PaymentState(rawValue: "refunded")
    }

}
