import ReceiptChecks

extension ReceiptWatch {
    /// A firm rule that a receipt breaks. It holds no customer data, so it is safe to log.
    public struct Breach: Hashable, Sendable {
        /// The rule's id, such as `expiry-before-purchase`. `receiptwatch rules show` explains it.
        public let rule: String
        /// The family of the document that breaks it, which may be one nested in the receipt.
        public let family: String
        /// The fields that contradict each other, dotted from that document's root, with `[]` for list items.
        public let paths: [String]
        /// What is contradictory, and what a server would get wrong, for people.
        public let explanation: String

        init?(_ found: RecordIssue) {
            guard case .ruleBroken(let id, let family) = found.issue, case .fields(let paths) = found.detail,
                let info = Rules.info(id)
            else { return nil }
            rule = id
            self.family = family
            self.paths = paths
            explanation = info.breach + " " + info.consequence
        }
    }
}
