import ReceiptFormats
import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// The issues that a record has by itself, whoever receives it.
extension Reading {
    /// Goes through the documents, outermost first. An issue that two of them have comes twice.
    ///
    /// - Parameters:
    ///   - size: The record's length in bytes, as it was stored.
    ///   - isOurs: False for another app's receipt, in whose documents nothing counts.
    ///   - body: Is given each issue.
    func forEachIssue(size: Int, isOurs: Bool, _ body: (RecordIssue) -> Void) {
        switch outcome {
        case .empty:
            break
        case .unreadable(let failure):
            let detail: Issue.Detail? = failure.cause == .cutOff ? .length(size) : nil
            body(RecordIssue(issue: .unreadable(failure.cause), detail: detail, note: failure.place))
        case .unrecognized(let document, let signature):
            if let issue = signature.issue(inFamily: nil, isCounted: true) { body(issue) }
            body(
                RecordIssue(
                    issue: .unrecognized(keys: document.distinguishingKeys), isSigned: signature.state == .valid,
                    isCounted: signature.state.isBelievable))
        case .receipt(let receipt):
            receipt.forEachIssue(isCounted: isOurs, body)
            for repair in repairs { body(RecordIssue(issue: .repaired(repair))) }
            if let rewrites = receipt.allRewrites.nonEmpty {
                body(RecordIssue(issue: .rewritten, detail: .rewrites(rewrites), isCounted: isOurs))
            }
        }
    }
}

extension Receipt {
    fileprivate func forEachIssue(isCounted isOuterCounted: Bool, _ body: (RecordIssue) -> Void) {
        if let issue = signature.issue(inFamily: family, isCounted: isOuterCounted) { body(issue) }
        let isCounted = isOuterCounted && signature.state.isBelievable
        for deviation in deviations.listed {
            body(
                RecordIssue(
                    issue: .deviation(deviation.kind, family: family.name, path: deviation.path),
                    detail: deviation.content.map(Issue.Detail.content), isSigned: signature.state == .valid,
                    isCounted: isCounted))
        }
        if deviations.isOverflowing { body(RecordIssue(issue: .tooManyDeviations, isCounted: isCounted)) }
        for inner in nested { inner.receipt.forEachIssue(isCounted: isCounted, body) }
    }
}

extension Signature {
    fileprivate func issue(inFamily family: Family?, isCounted: Bool) -> RecordIssue? {
        guard let fault, !state.isBelievable else { return nil }
        return RecordIssue(
            issue: state == .invalid
                ? .invalidSignature(family: family?.name) : .untrustedSignature(family: family?.name),
            detail: .signatureFault(fault), note: fault.description, isCounted: isCounted)
    }
}

extension Value {
    /// What tells one unrecognized record from another: its top-level keys, in order of name.
    fileprivate var distinguishingKeys: [String] {
        guard kind == .object else { return ["(no object)"] }
        // Commas separate the keys where they are stored.
        let keys = Set(members.prefix(200).map { $0.key.text.maskedIfData.filter { $0 != "," } }).sorted()
        return keys.allSatisfy(\.isEmpty) ? [Issue.noKeys] : Array(keys.prefix(24))
    }
}
