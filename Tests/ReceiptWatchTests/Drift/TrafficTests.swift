import ReceiptDrift
import ReceiptFindings
import ReceiptProfile
import SampleTraffic
import Testing

/// Signed traffic in four formats, in which every record is another customer's.
struct TrafficTests {
    private static let month: Month = Month(seed: 1, perDay: 200)
    private static let setting: Result<(TrafficSimulator, firstDays: Profile), any Error> = Result {
        let simulator = try TrafficSimulator(schemas: Shared.schemas)
        return (simulator, Profile(merging: try (0..<9).map { try simulator.profile(of: month, day: $0) }))
    }

    private func failing(in profile: Profile) -> [Finding] {
        let report = profile.driftReport(schemas: Shared.schemas, today: Self.month.firstDay.advanced(by: 28))
        return report.findings.filter(report.fails)
    }

    @Test(arguments: PlantedChange.allCases) func aChangeIsOneFindingWithItsDay(change: PlantedChange) throws {
        let (simulator, firstDays) = try Self.setting.get()
        var month = Self.month
        month.planted = (change, day: 9)
        let profile = Profile(
            merging: [firstDays]
                + (try (9..<(change == .typeGoesSilent ? 13 : 10)).map { try simulator.profile(of: month, day: $0) }))
        let found = failing(in: profile).filter { $0.subject.kind != .unreadable }
        #expect(found.map { $0.tells(of: change) } == [true], "\(found.map(\.subject.title))")
        #expect(found.first?.firstSeen == month.firstDay.advanced(by: 9))
        #expect(found.first?.state == .new)
    }

    @Test(arguments: [Month.TrafficPattern.sale, .sandboxBursts, .offerWeek, .routineForgery]) func weatherIsNoFinding(
        pattern: Month.TrafficPattern
    ) throws {
        let simulator = try Self.setting.get().0
        var month = Month(seed: 0, perDay: 50)
        month.pattern = pattern
        #expect(
            failing(in: Profile(merging: try (0..<18).map { try simulator.profile(of: month, day: $0) })).map(
                \.subject.title) == [])
    }
}
