import ReceiptFindings
import ReceiptProfile
import ReceiptSchemas
import ReceiptWire

/// Surges of bad news, and of notifications that arrive late.
extension Detector {
    /// A notification is late after so many minutes. The stores usually take seconds.
    private static let minutesUntilLate: Int = 30

    func eventChanges(in population: Population, family: String) -> [Change] {
        [
            refundSurge(in: population, family: family), failedRenewalSurge(in: population, family: family),
            unacknowledgedSurge(in: population, family: family), lateDeliveries(in: population, family: family),
        ].compactMap(\.self)
    }

    private func measure(
        _ name: String, ofEventsIn population: Population, asking isHit: @escaping @Sendable (Event) -> Bool?
    ) -> Measure {
        measure(name, of: population) { $0.event.flatMap(isHit).map { ([], $0) } }
    }

    private func surge(_ value: String, of family: String, in measures: [Measure], saying what: String) -> Change? {
        step(in: measures, by: .badNews).map { measure, step in
            Change(
                subject: Finding.Subject(.rateChanged, family: family, value: value),
                message: "The share of \(what) rose \(step.span).",
                measure: measure, step: step, rule: .badNews)
        }
    }

    private func refundSurge(in population: Population, family: String) -> Change? {
        let news = measure("that tell of a refund", ofEventsIn: population) { event in
            event == .news(.refund) ? true : event == .news(.sale) || event == .news(.renewal) ? false : nil
        }
        // Refunds follow sales by days. So the week after a big sale is held against that sale, and not its own few.
        let sales = news.shares.map(\.misses)
        let padding = sales.indices.compactMap { slot -> Series.Entry? in
            let earlier = sales[max(0, slot - StepSearch.week)..<slot].reduce(0, +) / StepSearch.week
            return earlier > sales[slot] && !observations.hasFixedBaseline
                ? Series.Entry(slot: slot, count: earlier - sales[slot]) : nil
        }
        return surge("refunds", of: family, in: [news.adding(misses: padding)], saying: "refunds among payments")
    }

    private func failedRenewalSurge(in population: Population, family: String) -> Change? {
        let failures = measure("that tell of a failed renewal", ofEventsIn: population) { event in
            event == .news(.failedRenewal) ? true : event == .news(.renewal) ? false : nil
        }
        return surge("failed-renewals", of: family, in: [failures], saying: "renewals that fail")
    }

    private func unacknowledgedSurge(in population: Population, family: String) -> Change? {
        let measures = [false, true].map { wantsFresh in
            measure("that are not acknowledged", ofEventsIn: population) { event in
                if case .acknowledgement(let isGiven, let isFresh) = event, isFresh == wantsFresh {
                    !isGiven
                } else {
                    nil
                }
            }
        }
        var change = surge("unacknowledged", of: family, in: measures, saying: "purchases that are not acknowledged")
        change?.notes = ["Google refunds a purchase that is not acknowledged within three days."]
        return change
    }

    private func lateness(in population: Population) -> Measure {
        measure("that arrived late", ofEventsIn: population) { $0.delay.map { $0 > Self.minutesUntilLate } }
    }

    private func lateDeliveries(in population: Population, family: String) -> Change? {
        guard let (measure, step) = step(in: [lateness(in: population)], by: .badNews) else { return nil }
        let delay = measure.commonestDelay(in: step.slots)
        var change = Change(
            subject: Finding.Subject(.deliveryLate, family: family),
            message:
                "Notifications arrive late: the share that took over \(Self.minutesUntilLate) minutes rose \(step.span).",
            notes: delay.map { ["Most of those took up to \(Self.inWords(minutes: $0))."] } ?? [], measure: measure,
            step: step, rule: .badNews)
        change.chart = Evidence.Chart(
            title: "The time within which 9 in 10 notifications arrived", values: usualDelays(in: measure)
        ) {
            Self.inWords(minutes: Int($0))
        }
        return change
    }

    /// Whether the late notifications of some slots mostly came when Apple tries again.
    func comeAtAppleRetryTime(_ flow: Observations.Flow, in slots: Range<Int>) -> Bool {
        let population = Population(clock: flow.clock, isSandbox: false, topic: .events(family: flow.family))
        return schemas[flow.family]?.store == "apple"
            && lateness(in: population).commonestDelay(in: slots) == Event.appleRetryDelay
    }

    private func usualDelays(in measure: Measure) -> [Day: Double] {
        var counts: [Int: [Int: Int]] = [:]
        for answer in measure.answers {
            guard let delay = answer.series.subgroup.event?.delay else { continue }
            for entry in answer.series.entries {
                counts[entry.slot, default: [:]][delay, default: 0] += entry.customers
            }
        }
        return counts.reduce(into: [:]) { delays, slot in
            guard let day = observations.days[slot.key] else { return }
            var rest = slot.value.values.reduce(0, +) * 9
            for (delay, customers) in slot.value.sorted(by: { $0.key < $1.key }) where rest > 0 {
                delays[day] = Double(delay)
                rest -= customers * 10
            }
        }
    }

    private static func inWords(minutes: Int) -> String {
        minutes < 120
            ? minutes.counting("minute")
            : minutes <= 1440 ? (minutes / 60).counting("hour") : (minutes / 1440).counting("day")
    }
}

extension Event {
    fileprivate var delay: Int? { if case .delay(let minutes) = self { minutes } else { nil } }
}

extension Measure {
    /// In minutes, among the late notifications.
    fileprivate func commonestDelay(in slots: Range<Int>) -> Int? {
        commonest(isHit: true, in: slots, of: \.event?.delay, named: \.description)
    }
}
