/// What one check has to say. Only `Analysis` turns these into a report.
package struct Judgement: Sendable {
    package var findings: [Finding] = []
    /// Why the check could not be made in full. A report with any of these is never green.
    package var problems: [String] = []
    /// What there was too little data to judge. It fails no run.
    package var unjudged: [String] = []
    /// What the catalogs or the ledger could not say. It fails no run.
    package var notChecked: [String] = []

    package init(findings: [Finding] = [], problems: [String] = [], unjudged: [String] = []) {
        self.findings = findings
        self.problems = problems
        self.unjudged = unjudged
    }

    /// Adds what a later check says. Several may notice the same overflow, which is reported once.
    package mutating func add(_ other: Judgement) {
        let known = Set(findings.filter { $0.subject.kind == .overflow }.map(\.subject))
        findings += other.findings.filter { !known.contains($0.subject) }
        problems += other.problems
        unjudged += other.unjudged
        notChecked += other.notChecked
    }
}
