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

    /// The kind of its finding, which the title starts with.
    package var kind: Finding.Kind? { finding.flatMap { Finding.Kind(id: String($0.prefix { $0 != " " })) } }

    package func hasExpired(on day: Day) -> Bool { until.map { $0 < day } == true }

    /// Why it no longer covers `finding`, if it does not.
    package func reasonForLapse(for finding: Finding, among accepted: Set<String>, today: Day) -> String? {
        if let related,
            let stray = finding.related.first(where: { !related.contains($0.id) && !accepted.contains($0.id) })
        {
            return "Its acceptance does not cover \(stray.title)."
        }
        if let until, hasExpired(on: today) { return "Its acceptance expired on \(until)." }
        // Each gap has its own missing records, though they share an id.
        if finding.subject.kind == .gap, until == nil, let began = finding.firstSeen, began > date {
            return "Its acceptance of \(date) was for an earlier gap."
        }
        // Each further customer who paid and got nothing is news.
        if finding.subject.kind == .paidNotRecorded, until == nil, let last = finding.lastSeen, last > date {
            return "Its acceptance of \(date) was for earlier purchases."
        }
        let earlier = finding.evidence.affected.filter { $0.key <= date }.values.max()
        guard let size = perDay ?? earlier, finding.mostOnOneDay >= 10 * max(1, size) else { return nil }
        return
            "It has grown tenfold since it was accepted, from \(size.counting("record")) a day to \(finding.mostOnOneDay.grouped)."
    }
}
