import ReceiptFindings
import ReceiptReconcile
import ReceiptReports

extension Report {
    /// Marks the findings that are accepted, and lists the acceptances that cover nothing.
    ///
    /// - Parameters:
    ///   - acceptances: All of the team's.
    ///   - searched: The categories of which this run would have found every open finding.
    package mutating func apply(_ acceptances: [Acceptance], searched: Set<Finding.Category>) {
        let accepted = Set(acceptances.map(\.id))
        let places = Dictionary(findings.enumerated().map { ($1.id, $0) }) { first, _ in first }
        for acceptance in acceptances {
            guard let place = places[acceptance.id], findings[place].state != .resolved else {
                let wasSearchedFor = searched.contains(acceptance.searchedBy)
                let isPart = findings.contains { $0.related.contains { $0.id == acceptance.id } }
                if wasSearchedFor, !isPart { staleAcceptances.append(acceptance) }
                continue
            }
            if let reason = acceptance.reasonForLapse(for: findings[place], among: accepted, today: today) {
                findings[place].notes.append(reason)
            } else {
                findings[place].acceptance = acceptance
            }
        }
        findings = findings.ranked
    }
}

extension Acceptance {
    /// The check that would find its finding. Drift shares two kinds with reconcile, so there the id decides.
    ///
    /// An entry without a title may be of any finding of drift's.
    fileprivate var searchedBy: Finding.Category {
        Reconciliation.subject(withID: id) == nil ? kind?.row.category ?? .drift : .reconcile
    }
}
