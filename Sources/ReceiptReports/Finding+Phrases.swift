import ReceiptFindings
import ReceiptProfile
import ReceiptWire

/// What the formats for people say of one finding.
extension Finding {
    package func news(_ change: NewsItem.Change, on day: Day) -> NewsItem {
        var item = NewsItem(change, on: day, message: message)
        item.id = id
        item.kind = subject.kind.id
        item.severity = severity
        let scope = [subject.family, extent].compactMap(\.self).joined(separator: ": ").nonEmpty.map { [$0 + "."] }
        item.details = ((scope ?? []) + elaboration + guidance).joined(separator: " ")
        return item
    }

    var meaning: String { subject.kind.row.meaning }
    var causes: [String] { subject.kind.row.causes }
    var nextStep: String { subject.kind.row.nextStep }

    var products: [String] { product.map { [$0] } ?? evidence.products }

    /// "pro.monthly, pro.yearly and others"
    var productsInWords: String? {
        let named = Array(products.prefix(IssueTally.mostProducts - 1))
        return named.isEmpty ? nil : (named + (products.count > named.count ? ["others"] : [])).listed("and")
    }

    /// Whose doing it probably is, and why.
    var sideInWords: String {
        switch (side, evidence.origin) {
        case (.team, .segment(let name)): "It is confined to segment \(name), which points to your side."
        case (.team, _): "It is probably on your side."
        case (.store, _) where !evidence.isSigned: "It is the store's doing."
        case (.store, _):
            "It is under valid signatures\(evidence.segments.count > 1 ? " and in several segments" : ""), which points to the store."
        case (.sender, _): "It comes from whoever handed these records in."
        case (.unknown, _): "The records do not tell whether the store or your side caused it."
        }
    }

    var guidance: [String] { background + advice }

    /// What to do, and where to read more.
    var advice: [String] { ["Next: " + nextStep, "More: " + explainCommand] }

    /// Which products it affects, and whose side it is on.
    var background: [String] {
        // A finding of the catalog names its product itself.
        let affected = product == nil ? productsInWords.map { "Products: \($0)." } : nil
        return [affected, sideInWords].compactMap(\.self)
    }

    /// Where some of its records are. That of an unreadable record also says what is wrong there.
    var examplesInWords: [String] {
        examples.map { example in
            guard subject.kind == .unreadable, let note = example.note else { return example.description }
            return "\(example) (\(note))"
        }
    }

    /// Its state, unless it is accepted.
    var standing: String? { acceptance == nil ? state?.rawValue : "accepted" }

    /// "40 records (2.5%), about 31 customers, 2026-11-20 to 2026-11-21", or for `reconcile`
    /// "3 purchases, 2 customers, 14.97 USD, 2026-11-20"
    var extent: String? {
        let days = [firstSeen, firstSeen == lastSeen ? nil : lastSeen].compactMap { $0?.description }.joined(
            separator: " to ")
        if let amounts {
            return [count.counting("purchase"), (customers ?? 0).counting("customer"), amounts.inWords, days].filter {
                !$0.isEmpty
            }.joined(separator: ", ")
        }
        let size =
            outOf == 0 ? "" : count.counting("record") + (countsMissingRecords ? " too few" : " (\(shareInWords))")
        let parts = [size, customers.map { "about " + $0.counting("customer") } ?? "", days].filter { !$0.isEmpty }
        return parts.isEmpty ? nil : parts.joined(separator: ", ")
    }

    /// The days before a finding began would make an outage since yesterday look small.
    private var shareInWords: String {
        let recordsSince = evidence.after.trials
        guard evidence.before != nil, (1..<outOf).contains(recordsSince) else { return share.percent }
        return Share(count, of: recordsSince).rate.percent + " since it began"
    }

    /// The sentences that follow its message.
    var elaboration: [String] {
        let names = related.prefix(8).map { other in
            let isAlike = other.family == subject.family
            return [
                other.kind == subject.kind ? nil : other.kind.id, isAlike ? nil : other.family, other.path,
                other.value == subject.value ? nil : other.value,
            ]
            .compactMap(\.self).joined(separator: " ")
        }
        let others = names + (related.count > names.count ? ["\((related.count - names.count).grouped) more"] : [])
        let sentences = [
            others.isEmpty
                ? nil
                : subject.kind == .unrecognized
                    ? "It comes in \((related.count + 1).counting("variant"))."
                    : "\(subject.kind.row.category == .fixtures ? "Likewise:" : "Changed with it:") \(others.listed("and")).",
            breaks.isEmpty || subject.kind == .contractBroken ? nil : "It breaks \(breaks.listed("and")).",
            acceptance.map { "Accepted\($0.until.map { " until \($0)" } ?? ""): \($0.reason)" },
        ]
        return sentences.compactMap(\.self) + notes
    }

    /// It prints the manual's entry on the finding's kind.
    private var explainCommand: String { "receiptwatch explain \(subject.kind.id)" }

    /// It holds no text from a receipt, so it is safe to paste into a shell.
    var acceptCommand: String { "receiptwatch accept \(id) --per-day \(max(1, mostOnOneDay)) --reason \"…\"" }
}

extension NewsItem.Change {
    package var label: String {
        switch self {
        case .problem: "Problem"
        case .new: "New"
        case .regressed: "Back again"
        case .escalating: "Worse"
        case .resolved: "Resolved"
        case .complete: "Fixed"
        }
    }
}
