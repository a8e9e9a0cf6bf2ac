import ReceiptWire

/// A team's word that a finding is known, and should fail no run.
package struct Acceptance: Equatable, Sendable {
    package let id: String
    package var reason: String
    package var date: Day
    /// The last day on which it holds.
    package var until: Day?
    /// The most records that the finding affected on one day, when it was accepted.
    package var perDay: Int?
    /// The finding's title, for whoever reviews the file.
    package var finding: String?
    /// The ids of what had changed with it. Nil if the finding was not at hand when it was accepted.
    package var related: [String]?

    package init(id: String, reason: String, date: Day) {
        self.id = id
        self.reason = reason
        self.date = date
    }

    /// Why it no longer covers `finding`, if it does not.
    fileprivate func lapse(for finding: Finding, among accepted: Set<String>, today: Day) -> String? {
        if let related,
            let stray = finding.related.first(where: { !related.contains($0.id) && !accepted.contains($0.id) })
        {
            return "Its acceptance does not cover \(stray.title)."
        }
        if let until, until < today { return "Its acceptance expired on \(until)." }
        let earlier = finding.evidence.affected.filter { $0.key <= date }.values.max()
        guard let size = perDay ?? earlier, finding.mostOnOneDay >= 10 * max(1, size) else { return nil }
        return
            "It has grown tenfold since it was accepted, from \(size.counting("record")) a day to \(finding.mostOnOneDay.grouped)."
    }
}

extension Report {
    /// Marks the findings that are accepted, and lists the acceptances that cover nothing.
    ///
    /// - Parameters:
    ///   - acceptances: All of the team's.
    ///   - couldFind: Whether this run looked for a kind of finding, or for nil whether it looked for all that come from receipts.
    package mutating func apply(_ acceptances: [Acceptance], couldFind: (Finding.Kind?) -> Bool) {
        let accepted = Set(acceptances.map(\.id))
        let places = Dictionary(findings.enumerated().map { ($1.id, $0) }) { first, _ in first }
        for acceptance in acceptances {
            guard let place = places[acceptance.id], findings[place].state != .resolved else {
                let kind = acceptance.finding.flatMap { Finding.Kind(rawValue: String($0.prefix { $0 != " " })) }
                let isPart = findings.contains { $0.related.contains { $0.id == acceptance.id } }
                if couldFind(kind), !isPart { staleAcceptances.append(acceptance) }
                continue
            }
            if let lapse = acceptance.lapse(for: findings[place], among: accepted, today: today) {
                findings[place].notes.append(lapse)
            } else {
                findings[place].acceptance = acceptance
            }
        }
        findings = findings.ranked
    }
}
