import ReceiptFindings
import ReceiptProfile
import ReceiptReports
import ReceiptWire
import SampleTraffic
import Testing

/// A sample of what `make scoreboard` does at length.
struct GameTests {
    private static let game: Game = Game(seed: 1, perDay: 300, onset: 22)
    private static let setting: Result<(TrafficSimulator, past: Profile), any Error> = Result {
        let simulator = try TrafficSimulator(schemas: Shared.schemas)
        return (simulator, Profile(merging: try (0..<game.onset).map { try simulator.profile(of: game, day: $0) }))
    }

    /// The reports of the mornings after the onset, up to the first that is `enough`.
    private func mornings(of game: Game, atMost count: Int, until isEnough: (Report) -> Bool = { _ in false }) throws
        -> [Report]
    {
        var (simulator, profile) = try Self.setting.get()
        var reports: [Report] = []
        for day in game.onset..<game.onset + count where reports.last.map(isEnough) != true {
            profile.merge(try simulator.profile(of: game, day: day))
            reports.append(profile.driftReport(schemas: Shared.schemas, today: Game.firstDay.advanced(by: day + 1)))
        }
        return reports
    }

    @Test(arguments: GameFault.allCases) func aFaultIsOneFindingWithItsDay(fault: GameFault) throws {
        var game = Self.game
        game.fault = fault
        let report = try #require(try mornings(of: game, atMost: 7) { $0.findings.contains(where: fault.isTold) }.last)
        let failing = report.findings.filter(report.fails)
        #expect(failing.map(fault.isTold) == [true], "\(failing.map(\.message))")
        #expect(failing.first?.firstSeen == Game.firstDay.advanced(by: game.onset))
    }

    @Test(arguments: Game.Event.allCases) func anOrdinaryEventFailsNoMorning(event: Game.Event) throws {
        var game = Self.game
        game.event = event
        #expect(try mornings(of: game, atMost: 3).flatMap { $0.findings.filter($0.fails) }.map(\.message) == [])
    }

    @Test func aFaultThatComesAndGoesKeepsItsIDAndDate() throws {
        var game = Self.game
        game.fault = .priceVanishesEveryThirdDay
        let findings = try mornings(of: game, atMost: 5).map {
            try #require($0.findings.first { $0.subject.kind == .fieldVanished })
        }
        #expect(Set(findings.map { "\($0.id) \($0.firstSeen?.description ?? "")" }).count == 1)
        #expect(findings.suffix(2).map(\.state) == [.regressed, .regressed])
    }

    @Test(arguments: [
        (GameFault.pricesInCents, "The commonest price of "), (.notificationsStop, "Records of "),
        (.notificationsAreLate, "The time within which 9 in 10"),
    ]) func thePageChartsWhatAFindingIsAbout(fault: GameFault, caption: String) throws {
        var game = Self.game
        game.fault = fault
        let report = try #require(try mornings(of: game, atMost: 1).first)
        #expect(HTMLReport(report).text.contains("<figcaption>" + caption))
    }

    @Test func repeatsAnHourApartPointToTheEndpoint() throws {
        var game = Self.game
        game.fault = .notificationsComeTwice
        let finding = try #require(try mornings(of: game, atMost: 1).first?.findings.first)
        #expect(finding.notes.contains { $0.hasSuffix("your endpoint did not answer in time.") })
    }
}
