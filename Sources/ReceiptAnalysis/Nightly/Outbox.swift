import ReceiptAlerts
import ReceiptFindings
import ReceiptHistory
import ReceiptReports
import ReceiptWire

/// Works out the news of a run, and keeps it until each destination has taken it.
///
/// News is stored in the same step in which it counts as told, and is removed once it is taken. So a kill or a refusal
/// loses none. Without a history, everything is news.
package struct Outbox {
    private static let key: String = "alerts"
    /// A destination that is gone for good must not fill the history.
    private static let mostUnsent: Int = 500

    private let history: History?
    private let destinations: [Destination]
    private var state: AlertState
    /// What went wrong in the last run's sending.
    private var deliveryProblems: [String]
    /// By the destination's key, the oldest first.
    private var unsent: [String: [NewsItem]] = [:]

    package init(in update: HistoryUpdate?, for destinations: [Destination]) {
        let runState = try? update?.history.runState()
        let stored = runState?[Self.key]
        history = runState == nil ? nil : update?.history
        self.destinations = destinations
        state = AlertState(stored?["told"])
        deliveryProblems = stored?["delivery_problems"]?.array?.compactMap(\.string) ?? []
        for member in stored?["unsent"]?.members ?? [] {
            unsent[member.key] = member.value.array?.compactMap(NewsItem.init)
        }
    }

    package func news(in report: Report) -> [NewsItem] { state.news(in: report) }

    /// What `deliver` would send to each destination. Nil where there is nothing to say.
    package func preview(of report: Report) -> [(destination: Destination, alert: Alert?)] {
        var outbox = self
        outbox.record(report)
        return destinations.map { ($0, outbox.alert(for: $0, of: report)) }
    }

    /// Sends the alerts, and calls the heartbeat if nothing has failed. Returns what went wrong.
    package mutating func deliver(_ report: Report, heartbeat: Endpoint?) -> [String] {
        record(report)
        var unsaved = save()
        var failures: [(text: String, refusingKey: String?)] = []
        for destination in destinations where destination.endpoint.fault == nil {
            guard let alert = alert(for: destination, of: report) else { continue }
            if let refusal = destination.send(alert) {
                failures.append((refusal, destination.key))
            } else {
                unsent[destination.key] = []
                unsaved = save() ?? unsaved
            }
        }
        if report.problems.isEmpty, failures.isEmpty, unsaved == nil, let failure = heartbeat?.call() {
            failures.append(("the heartbeat was not called: \(failure)", nil))
        }
        // This run's messages are out, so the next one tells of these. The destination that refused gets its news then.
        for (text, refusingKey) in failures where !deliveryProblems.contains(text) {
            let item = NewsItem(.problem, on: report.today, message: "In an earlier run, \(text)")
            for key in unsent.keys where key != refusingKey { queue([item], for: key) }
        }
        deliveryProblems = failures.map(\.text)
        return deliveryProblems + [save() ?? unsaved].compactMap(\.self)
    }

    private mutating func record(_ report: Report) {
        let news = state.record(report)
        let keys = Set(destinations.map(\.key))
        // After a mistake in the configuration, a destination that is missing will probably come back.
        if report.problems.isEmpty { unsent = unsent.filter { keys.contains($0.key) } }
        for key in unsent.keys { queue(news, for: key) }
        // A destination that is new has heard nothing of what is open.
        for key in keys where unsent[key] == nil { queue(AlertState().news(in: report), for: key) }
    }

    private mutating func queue(_ news: [NewsItem], for key: String) {
        unsent[key] = Array(((unsent[key] ?? []) + news).suffix(Self.mostUnsent))
    }

    private func alert(for destination: Destination, of report: Report) -> Alert? {
        unsent[destination.key]?.nonEmpty.map { Alert($0, of: report) }
    }

    /// Returns why it failed, if it did.
    private func save() -> String? {
        let queues = JSON.object(unsent.sorted { $0.key < $1.key }.map { JSON.Member($0, $1.json) })
        do {
            try history?.setRunState(
                ["told": state, "delivery_problems": deliveryProblems, "unsent": queues], for: Self.key)
            return nil
        } catch {
            return "\(error)"
        }
    }
}
