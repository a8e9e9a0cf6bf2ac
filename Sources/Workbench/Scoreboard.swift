import Dispatch
import ReceiptDrift
import ReceiptFindings
import ReceiptProfile
import ReceiptSchemas
import ReceiptWire
import SampleTraffic
import Synchronization

/// Runs `drift` on every morning of seeded games, and counts what it finds, how late, and what it should not have.
struct Scoreboard {
    /// What became of the games of one size.
    private struct Score: Sendable {
        var mornings: Int = 0
        var faults: Int = 0
        /// For each fault that was found, the days from its first to the last in the report that first had it.
        var daysLate: [Int] = []
        var datedRight: Int = 0
        /// Faults whose finding kept its id and its date, and never came with more than one other.
        var steady: Int = 0
        var falseAlarms: [String] = []
        var misses: [String] = []
    }

    private static let sizes: [(perDay: Int, seeds: Int)] = [(10, 4), (30, 4), (300, 4), (3000, 1)]
    private static let onset: Int = 45
    private static let morningsOfEvent: Int = 21
    private static let morningsOfFault: Int = 7

    private let schemas: SchemaSet
    private let simulator: TrafficSimulator

    init(schemas: SchemaSet) throws {
        self.schemas = schemas
        simulator = try TrafficSimulator(schemas: schemas)
    }

    func table() throws -> String {
        let scores = Mutex<[Int: Result<Score, any Error>]>([:])
        DispatchQueue.concurrentPerform(iterations: Self.sizes.count) { place in
            let (perDay, seeds) = Self.sizes[Self.sizes.count - 1 - place]
            let score = Result {
                try (1...seeds).reduce(into: Score()) {
                    try play(
                        Game(seed: UInt64($1), perDay: perDay, onset: Self.onset), named: "\(perDay) a day, seed \($1)",
                        into: &$0)
                }
            }
            scores.withLock { $0[perDay] = score }
        }
        let rows = try scores.withLock { $0 }.sorted { $0.key < $1.key }.map { (perDay: $0, score: try $1.get()) }
        let heading =
            "| Records a day | Ordinary mornings | False alarms | Faults | Found | The next morning | Most days late | Dated within a day | Reported steadily |"
        let lines = rows.map { perDay, score in
            let cells = [
                perDay, score.mornings, score.falseAlarms.count, score.faults, score.daysLate.count,
                score.daysLate.count { $0 == 0 },
                score.daysLate.max() ?? 0, score.datedRight, score.steady,
            ]
            return "| " + cells.map(\.grouped).joined(separator: " | ") + " |"
        }
        let remarks = rows.flatMap { $0.score.falseAlarms + ($0.perDay >= 300 ? $0.score.misses : []) }
        return ([heading, String(repeating: "|--:", count: 9) + "|"] + lines + [""] + remarks).joined(separator: "\n")
    }

    private func play(_ game: Game, named name: String, into score: inout Score) throws {
        var past = Profile()
        addFalseAlarms(in: try mornings(of: game, after: &past, days: 0..<Self.onset), named: name, to: &score)
        for event in Game.Event.allCases {
            var (game, profile) = (game, past)
            game.event = event
            let reports = try mornings(of: game, after: &profile, days: Self.onset..<Self.onset + Self.morningsOfEvent)
            addFalseAlarms(in: reports, named: "\(name), \(event)", to: &score)
        }
        for fault in GameFault.allCases {
            var (game, profile) = (game, past)
            game.fault = fault
            let reports = try mornings(of: game, after: &profile, days: Self.onset..<Self.onset + Self.morningsOfFault)
            add(fault, in: reports, named: "\(name), \(fault)", to: &score)
        }
    }

    /// The failing findings of the morning after each day.
    private func mornings(of game: Game, after profile: inout Profile, days: Range<Int>) throws -> [[Finding]] {
        try days.map { day in
            profile.merge(try simulator.profile(of: game, day: day))
            let report = profile.driftReport(schemas: schemas, today: Game.firstDay.advanced(by: day + 1))
            return report.findings.filter(report.fails)
        }
    }

    private func addFalseAlarms(in mornings: [[Finding]], named name: String, to score: inout Score) {
        score.mornings += mornings.count
        let alarms = Dictionary(mornings.joined().map { ($0.id, $0.message) }) { first, _ in first }
        score.falseAlarms += alarms.values.sorted().map { "\(name): false alarm: \($0)" }
    }

    private func add(_ fault: GameFault, in mornings: [[Finding]], named name: String, to score: inout Score) {
        score.faults += 1
        guard let daysLate = mornings.firstIndex(where: { $0.contains(where: fault.isTold) }),
            let first = mornings[daysLate].first(where: fault.isTold)
        else {
            return score.misses.append(
                "\(name): missed; \(Set(mornings.joined().map(\.message)).sorted().prefix(2).joined(separator: " "))")
        }
        score.daysLate.append(daysLate)
        let isDatedRight =
            first.firstSeen.map { abs($0.distance(to: Game.firstDay.advanced(by: Self.onset))) <= 1 } == true
        let isSteady = mornings[daysLate...].allSatisfy { failing in
            failing.isEmpty
                || (failing.count <= 2 && failing.contains { $0.id == first.id && $0.firstSeen == first.firstSeen })
        }
        if isDatedRight { score.datedRight += 1 }
        if isSteady {
            score.steady += 1
        } else {
            score.misses.append("\(name): not steady: \(mornings.map { $0.map(\.subject.title) })")
        }
    }
}
