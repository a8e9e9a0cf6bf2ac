import ReceiptFindings
import ReceiptProfile
import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// Everything that a run has to say. Each output format renders this and decides nothing.
package struct Report: Sendable {
    /// Records that agree in family, version, environment and signature.
    package struct Group: Hashable, Sendable {
        package let family: String
        package let version: String
        package let environment: StoreEnvironment?
        package let signature: Signature.State

        package init(family: String, version: String, environment: StoreEnvironment?, signature: Signature.State) {
            self.family = family
            self.version = version
            self.environment = environment
            self.signature = signature
        }
    }

    package let today: Day
    /// The number of records of each verdict, in the order in which they are shown.
    package var verdicts: [(name: String, count: Int)] = []
    package var groups: [(group: Group, count: Int)] = []
    package var signers: [(signer: Signer, count: Int)] = []
    /// The number of records in each unusual encoding, such as BER.
    package var encodings: [(name: String, count: Int)] = []
    package var largestRecord: Int = 0
    package var sources: [SourceSummary] = []
    /// Worst first.
    package var findings: [Finding] = []
    /// Why the job could not be done in full. A report with any of these is never green.
    package var problems: [String] = []
    /// What there was too little data to judge. It fails no run.
    package var unjudged: [String] = []
    /// What the catalogs could not say. It fails no run.
    package var notChecked: [String] = []
    package var products: [ProductRow] = []
    package var catalogSources: [(path: String, layout: String)] = []
    package var ledgerSources: [(path: String, layout: String)] = []
    /// Acceptances that match no open finding.
    package var staleAcceptances: [Acceptance] = []
    /// What the run did besides reading, such as storing days in the history.
    package var actions: [String] = []
    /// The first and last day of the records.
    package var period: ClosedRange<Day>?
    package var trends: Trends = Trends()
    /// Only `fixtures` has one.
    package var coverage: Coverage?
    /// The least severity that fails the run. Nil for `--fail-on never`.
    package var threshold: Severity? = .warning
    /// What is different since the last run. Nil for every command but `run`.
    package var news: [NewsItem]?
    /// Whether only findings that are news fail the run.
    package var failsOnlyOnNews: Bool = false
    /// The checks that were made, and those that were not asked for, in words.
    package var checks: [String] = []
    package var checksLeftOut: [String] = []

    package init(today: Day) { self.today = today }

    package var total: Int { verdicts.reduce(0) { $0 + $1.count } }

    /// With `--fail-on never` nothing fails, and somebody should still hear of a warning.
    package var leastSeverityToTell: Severity { threshold ?? .warning }

    package func needsAttention(_ finding: Finding) -> Bool {
        finding.isOpen && finding.severity >= leastSeverityToTell
    }

    package func fails(_ finding: Finding) -> Bool {
        threshold != nil && needsAttention(finding) && (!failsOnlyOnNews || isNews(finding))
    }

    /// Without a last run to compare with, the finding's own days tell. One that has none may be new.
    private func isNews(_ finding: Finding) -> Bool {
        news.map { $0.contains { $0.id == finding.id } } ?? (finding.state != .ongoing)
    }
}
