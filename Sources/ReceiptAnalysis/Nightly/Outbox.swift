import ReceiptAlerts
import ReceiptFindings
import ReceiptHistory
import ReceiptReports
import ReceiptWire

/// The news that each destination has yet to take.
///
/// News is stored in the same step in which it becomes known, and is removed once it is taken. So a kill or a refusal
/// loses none. Without a history, everything is news.
package struct Outbox {
    private static let keyOfKnown: String = "known"
    /// The problems that came too late for the last run's alerts.
    private static let keyOfLateProblems: String = "late problems"
    /// A destination that is gone for good must not fill the history.
    private static let mostUnsent: Int = 500

    private let history: History?
    private let destinations: [Destination]
    private var known: Known
    private var lateProblems: [String]
    private var unsent: [String: [NewsItem]] = [:]

    package init(in update: HistoryUpdate?, for destinations: [Destination]) {
        let state = try? update?.history.runState()
        history = state == nil ? nil : update?.history
        self.destinations = destinations
        known = Known(state?[Self.keyOfKnown])
        lateProblems = state?[Self.keyOfLateProblems]?.array?.compactMap(\.string) ?? []
        for destination in destinations {
            unsent[destination.key] = state?[Self.key(of: destination)]?.array?.compactMap(NewsItem.init) ?? []
        }
    }

    private static func key(of destination: Destination) -> String { "unsent " + destination.key }

    /// What `takeIn` would find.
    package func news(in report: Report) -> [NewsItem] {
        var known = known
        return known.takeIn(report)
    }

    package mutating func takeIn(_ report: Report) throws {
        add(known.takeIn(report), to: destinations)
        try save()
    }

    /// Nil if there is nothing to say.
    package func alert(for destination: Destination, of report: Report) -> Alert? {
        unsent[destination.key]?.nonEmpty.map { Alert($0, of: report) }
    }

    package mutating func markAsSent(to destination: Destination) throws {
        unsent[destination.key] = []
        try save()
    }

    /// Keeps for the next run what went wrong in sending. A destination is not told of its own refusal, since the news
    /// that it then gets shows that.
    package mutating func keep(_ problems: [(text: String, destination: Destination?)], of day: Day) throws {
        for (text, refusing) in problems where !lateProblems.contains(text) {
            add([NewsItem(.problem, on: day, message: text)], to: destinations.filter { $0.key != refusing?.key })
        }
        lateProblems = problems.map(\.text)
        try save()
    }

    private mutating func add(_ news: [NewsItem], to receivers: [Destination]) {
        for key in Set(receivers.map(\.key)) {
            unsent[key] = Array((news + (unsent[key] ?? [])).prefix(Self.mostUnsent))
        }
    }

    private func save() throws {
        var changes: [String: JSON?] = [Self.keyOfKnown: known.json, Self.keyOfLateProblems: lateProblems.json]
        for destination in destinations {
            changes.updateValue(unsent[destination.key]?.nonEmpty?.json, forKey: Self.key(of: destination))
        }
        try history?.updateRunState(changes)
    }
}
