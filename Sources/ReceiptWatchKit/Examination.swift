import ReceiptChecks
import ReceiptFormats
import ReceiptSchemas
import ReceiptTrust

extension ReceiptWatch {
    /// What ``ReceiptWatch`` found in one receipt.
    public struct Examination: Equatable, Sendable {
        /// How the receipt's shape, nested documents included, compares with the schemas.
        public let verdict: Verdict
        /// The receipt's own signature. Each of ``transactions`` has that of the document that told of it.
        public let signature: SignatureState?
        /// The family, such as `apple.transaction`.
        public let family: String?
        /// The oldest version of the family that the receipt fits, or the nearest.
        public let version: String?
        /// Where the receipt was made, if it says.
        public let environment: Environment?
        /// The app that the receipt is of, if it says. To grant a purchase, check that of the transaction.
        public let bundleID: String?
        /// What in the receipt is not understood.
        public let deviations: [Deviation]
        /// Where the receipt contradicts itself, once for each firm rule. It does not change the verdict.
        public let breaches: [Breach]
        /// What had to be repaired to read the receipt, such as `plus-as-space`.
        public let repairs: [String]
        /// Why the receipt is unreadable or its signature is not valid, for people. It never quotes the receipt.
        public let explanation: String?
        /// One for each distinct transaction id, whatever the signature.
        public let transactions: [Transaction]

        init(_ reading: Reading, size: Int, checker: Checker) {
            let receipt = reading.receipt
            verdict = Verdict(rawValue: reading.verdict.rawValue)
            signature = reading.signature.map { SignatureState(rawValue: $0.state.rawValue) }
            family = receipt?.family.name
            version = receipt?.classification.version.id
            environment = receipt?.environment.map { Environment(rawValue: $0.rawValue) }
            bundleID = receipt?.bundleID
            let found = checker.allIssues(of: reading, size: size)
            let issues = found.map(\.issue)
            breaches = found.compactMap(Breach.init)
            deviations = issues.compactMap { issue in
                guard case .deviation(let kind, let family, let path) = issue else { return nil }
                return Deviation(kind: kind.name, family: family, path: path, value: kind.value)
            }
            repairs = issues.compactMap { if case .repaired(let layer) = $0 { layer.rawValue } else { nil } }
            explanation =
                if case .unreadable(let failure) = reading.outcome { failure.description } else {
                    reading.signature?.fault?.description
                }
            transactions = receipt?.transactions.map(Transaction.init) ?? []
        }
    }

    /// One way in which a document departs from its schema. It holds no customer data, so it is safe to log.
    public struct Deviation: Hashable, Sendable {
        /// The kind of finding as the command-line tool names it, such as `unknown-field`.
        public let kind: String
        /// The family of the document that deviates, which may be one nested in the receipt.
        public let family: String
        /// Dotted from that document's root, with `[]` for list items.
        public let path: String
        /// The unknown enum value, or the name of the new type or spelling.
        public let value: String?
    }

}
