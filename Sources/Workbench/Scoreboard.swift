import Dispatch
import ReceiptDrift
import ReceiptFindings
import ReceiptProfile
import ReceiptSchemas
import ReceiptWire
import SampleTraffic
import Synchronization

/// Runs `drift` on every morning of seeded months, and counts what it finds, how late, and what it should not have.
struct Scoreboard {
    private struct Trial: Sendable {
        let perDay: Int
        let month: Month
    }

    private struct Outcome: Sendable {
        let trial: Trial
        /// Days from the change's first day to the last day in the first report that had it. 0 is the next morning.
        var daysLate: Int?
        var isDatedRight: Bool = false
        /// The other warnings and errors of any morning.
        var strays: Set<String> = []
    }

    private static let quietVolumes: [Int] = [8, 40, 200, 600]
    private static let plantedVolumes: [Int] = [40, 200, 600]

    private let schemas: SchemaSet
    private let simulator: TrafficSimulator

    init(schemas: SchemaSet) throws {
        self.schemas = schemas
        simulator = try TrafficSimulator(schemas: schemas)
    }

    private var trials: [Trial] {
        var trials: [Trial] = []
        func add(perDay: Int, _ configure: (inout Month) -> Void) {
            var month = Month(seed: UInt64(trials.count + 1), perDay: perDay)
            configure(&month)
            trials.append(Trial(perDay: perDay, month: month))
        }
        for perDay in Self.quietVolumes {
            for pattern in Month.TrafficPattern.allCases + Month.TrafficPattern.allCases {
                add(perDay: perDay) { $0.pattern = pattern }
            }
        }
        for perDay in Self.plantedVolumes {
            for (place, change) in PlantedChange.allCases.enumerated() {
                add(perDay: perDay) { $0.planted = (change, day: 12 + place % 9) }
            }
        }
        return trials
    }

    func table() throws -> String {
        let trials = trials
        let results = Mutex<[Result<Outcome, any Error>]>([])
        DispatchQueue.concurrentPerform(iterations: trials.count) { index in
            let result = Result { try play(trials[index]) }
            results.withLock { $0.append(result) }
        }
        let outcomes = try results.withLock { $0 }.map { try $0.get() }
        let rows = Self.quietVolumes.map { perDay in
            let quiet = outcomes.filter { $0.trial.perDay == perDay && $0.trial.month.planted == nil }
            let planted = outcomes.filter { $0.trial.perDay == perDay && $0.trial.month.planted != nil }
            let late = planted.compactMap(\.daysLate)
            let cells = [
                perDay, quiet.count, quiet.flatMap(\.strays).count, planted.count, late.count, late.count { $0 == 0 },
                late.max() ?? 0,
                planted.count(where: \.isDatedRight), planted.flatMap(\.strays).count,
            ]
            return "| " + cells.map(String.init).joined(separator: " | ") + " |"
        }
        let misses = outcomes.compactMap { outcome -> String? in
            let month = outcome.trial.month
            let isPrompt = outcome.trial.month.planted == nil || outcome.daysLate == 0
            guard !isPrompt || !outcome.strays.isEmpty else { return nil }
            return "\(outcome.trial.perDay) a day, \(month.planted?.change.rawValue ?? month.pattern.rawValue): "
                + ((isPrompt ? [] : [outcome.daysLate.map { $0.counting("day") + " late" } ?? "missed"])
                + outcome.strays.sorted()).joined(separator: "; ")
        }
        let heading =
            "| Records a day | Quiet months | False alarms | Changes | Found | On the first day | Most days late | Dated within a day | Extra findings |"
        return ([heading, String(repeating: "|--:", count: 9) + "|"] + rows + [""] + misses.sorted()).joined(
            separator: "\n")
    }

    private func play(_ trial: Trial) throws -> Outcome {
        var outcome = Outcome(trial: trial)
        var profile = Profile()
        let month = trial.month
        for day in 0..<month.days {
            profile.merge(try simulator.profile(of: month, day: day))
            let report = profile.driftReport(schemas: schemas, today: month.firstDay.advanced(by: day + 1))
            for finding in report.findings where report.fails(finding) {
                guard let (change, began) = month.planted, day >= began, finding.tells(of: change) else {
                    // Unreadable records raise a finding of their own, beside the step in their share.
                    if finding.subject.kind != .unreadable { outcome.strays.insert(finding.subject.title) }
                    continue
                }
                outcome.daysLate = outcome.daysLate ?? day - began
                outcome.isDatedRight =
                    finding.firstSeen.map { abs($0.distance(to: month.firstDay.advanced(by: began))) <= 1 } ?? false
            }
        }
        return outcome
    }
}
