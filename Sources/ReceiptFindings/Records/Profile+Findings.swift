import ReceiptChecks
import ReceiptFormats
import ReceiptProfile
import ReceiptSchemas

extension Profile {
    /// What the records' issues add up to, worst first.
    package func findings(schemas: SchemaSet, learning: LearningAdvice = LearningAdvice()) -> [Finding] {
        var issues: [Issue: IssueTotal] = [:]
        var overflows: [Bound: IssueTotal] = [:]
        let counts = RecordCounts(of: self)
        for (key, cell) in cells {
            for (found, tally) in cell.issues {
                issues[found.issue, default: IssueTotal()].add(tally, of: found, in: key)
            }
            for (bound, records) in cell.overflowingRecords(under: key) {
                overflows[bound, default: IssueTotal()].add(records: records, in: key)
            }
        }
        issues = issues.filter { !schemas.hasLearned($0.key) }
        // A day without refunds is a file that holds `{}`, which only the other days' files can tell.
        if counts.believableByFamily[VoidedPage.family] != nil {
            issues = issues.filter { !$0.key.mayBeEmptyVoidedPage }
        }
        for issue in [true, false].flatMap({ Self.surplus(of: issues, isSigned: $0) }) {
            guard let total = issues.removeValue(forKey: issue) else { continue }
            overflows[.issues, default: IssueTotal()].addRecords(of: total)
        }

        var findings = overflows.map { bound, total in
            total.finding(about: Finding.Subject(overflowOf: bound), message: bound.overflowMessage, among: counts)
        }
        var unrecognized = UnrecognizedRecords(advice: learning)
        for (issue, total) in issues {
            let wording = IssueWording(
                issue, details: total.tally.details, consumers: total.consumers.sorted(), schemas: schemas)
            var finding = total.finding(about: Finding.Subject(issue), message: wording.message, among: counts)
            finding.schemaExtension = wording.schemaExtension
            if case .unrecognized(let keys) = issue {
                unrecognized.add(finding, keys: keys)
            } else {
                findings.append(finding)
            }
        }
        return (findings + unrecognized.findings).ranked
    }

    /// Each day is within bounds, but a year of them may not be. What was seen longest ago then gives way, so that the
    /// overflow resolves once the junk has stopped.
    private static func surplus(of issues: [Issue: IssueTotal], isSigned: Bool) -> [Issue] {
        let openEnded = issues.filter { $0.key.isOpenEnded && $0.value.isSigned == isSigned }
        guard openEnded.count > Bound.issues.limit else { return [] }
        let ranked = openEnded.map { (rank: ($1.lastSeen?.number ?? .max, $1.tally.count, $0.text.hash), issue: $0) }
        return ranked.sorted { $0.rank > $1.rank }.dropFirst(Bound.issues.limit).map(\.issue)
    }
}

extension SchemaSet {
    /// Whether a field or value that a stored profile calls unknown is in today's schemas.
    fileprivate func hasLearned(_ issue: Issue) -> Bool {
        guard case .deviation(let kind, let family, let path) = issue, let field = self[family]?.field(at: path) else {
            return false
        }
        guard case .unknownValue(let value) = kind else { return kind == .unknownField }
        return field.constants.contains { $0.text == value }
    }

    package func field(of subject: Finding.Subject) -> Field? {
        guard let family = subject.family, let path = subject.path else { return nil }
        return self[family]?.field(at: path)
    }
}
