import ReceiptFormats
import ReceiptSchemas
import ReceiptWire

/// A record that has been read, with everything that is wrong with it.
///
/// It is a class because a struct would count a reference for each of its parts whenever it is handed on.
package final class CheckedRecord: Sendable {
    package let reading: Reading
    /// Each distinct issue once, in the order in which they were found.
    package let issues: [RecordIssue]
    /// Whether it is of an app other than ours.
    package let isForeign: Bool
    /// The contracts that it was checked against.
    package let contracts: [Contract]
    /// Nil unless it is a receipt of ours.
    package let rules: RuleResults?

    init(reading: Reading, issues: [RecordIssue], isForeign: Bool, contracts: [Contract], rules: RuleResults?) {
        self.reading = reading
        self.issues = issues
        self.isForeign = isForeign
        self.contracts = contracts
        self.rules = rules
    }
}

/// Says everything that is wrong with one record.
package struct Checker: Sendable {
    /// Longer bundle ids are cut before they are kept.
    package static let longestBundleID: Int = 200

    /// Our bundle ids. If there are none, any app is ours.
    package var apps: Set<String> = []
    package var contracts: [Contract] = []

    package var ruleBook: RuleBook

    package init(schemas: SchemaSet) { ruleBook = RuleBook(schemas: schemas) }

    /// - Parameters:
    ///   - reading: The record.
    ///   - size: Its length in bytes, as it was stored.
    ///   - hasUnreadableTime: Whether its row's time column holds something that is not a time.
    package func check(_ reading: Reading, size: Int, hasUnreadableTime: Bool = false) -> CheckedRecord {
        var issues = DistinctIssues()
        let (isForeign, contracts, rules) = check(reading, size: size, hasUnreadableTime: hasUnreadableTime) {
            issues.add($0)
        }
        return CheckedRecord(
            reading: reading, issues: issues.all, isForeign: isForeign, contracts: contracts, rules: rules)
    }

    /// Every issue of a record, as often as its documents have it.
    package func allIssues(of reading: Reading, size: Int) -> [RecordIssue] {
        var issues: [RecordIssue] = []
        _ = check(reading, size: size, hasUnreadableTime: false) { issues.append($0) }
        return issues
    }

    private func check(_ reading: Reading, size: Int, hasUnreadableTime: Bool, report: (RecordIssue) -> Void) -> (
        isForeign: Bool, contracts: [Contract], rules: RuleResults?
    ) {
        let foreignApp = foreignApp(in: reading)
        if let foreignApp {
            report(RecordIssue(issue: .foreignApp, detail: .app(foreignApp.shortened(to: Self.longestBundleID))))
        }
        reading.forEachIssue(size: size, isOurs: foreignApp == nil, report)
        if hasUnreadableTime { report(RecordIssue(issue: .unreadableTime)) }
        guard let receipt = reading.receipt, foreignApp == nil else { return (foreignApp != nil, [], nil) }

        let rules = ruleBook.results(for: receipt)
        for breach in rules.firmBreaches {
            report(
                RecordIssue(
                    issue: .ruleBroken(id: breach.info.id, family: breach.document.family.name),
                    detail: .fields(rules.paths(of: breach)), isSigned: breach.document.signature.state == .valid,
                    isCounted: breach.isBelievable))
        }
        var checked: [Contract] = []
        for contract in contracts {
            let documents = receipt.believableDocuments.filter { $0.family === contract.family }
            if !documents.isEmpty { checked.append(contract) }
            documents.flatMap(contract.issues).forEach(report)
        }
        return (false, checked, rules)
    }

    private func foreignApp(in reading: Reading) -> String? {
        guard !apps.isEmpty, let receipt = reading.receipt else { return nil }
        return receipt.believableDocuments.compactMap { $0.classification.text(.bundleID) }.first { !apps.contains($0) }
    }
}

/// Keeps one of equal issues. The first is kept, unless only a later one counts.
private struct DistinctIssues {
    private(set) var all: [RecordIssue] = []
    private var places: [Issue: Int] = [:]

    mutating func add(_ found: RecordIssue) {
        guard let place = places[found.issue] else {
            places[found.issue] = all.count
            all.append(found)
            return
        }
        if found.isCounted, !all[place].isCounted { all[place] = found }
        if !found.consumers.isEmpty { all[place].consumers = Set(all[place].consumers + found.consumers).sorted() }
    }
}
