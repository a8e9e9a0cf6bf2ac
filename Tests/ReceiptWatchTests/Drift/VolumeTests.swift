import ReceiptFindings
import ReceiptMint
import ReceiptWire
import Testing

struct VolumeTests {
    /// Two transactions in each of these hours, in rows with their arrival time.
    private func rows(daysAgo: some Sequence<Int>, hours: Range<Int> = 0..<24) -> [String] {
        daysAgo.flatMap { age in
            (hours.lowerBound * 2..<hours.upperBound * 2).map { halfHour in
                let arrival = Shared.now.day.advanced(by: -age).start.milliseconds + Int64(halfHour) * 1_800_000
                let receipt = DatedRecords.transaction(daysAgo: age + 1, number: halfHour)
                return (["arrived": arrival, "receipt": receipt] as JSON).compact
            }
        }
    }

    private func report(on rows: [String]) throws -> Workspace.Run {
        try Workspace(dump: rows).morningReport(scanFlags: "--time-column arrived")
    }

    @Test func anExportThatEndsEarlyIsSaidAndFailsNothing() throws {
        let report = try report(on: rows(daysAgo: 2...20) + rows(daysAgo: [1], hours: 0..<6))
        #expect(try report.failingKinds == [])
        #expect(report.output.contains("its records end before 06:00 UTC"))
    }

    @Test func aRecordOfTomorrowDoesNotMakeTodayAWholeDay() throws {
        let early = rows(daysAgo: [0], hours: 0..<1) + rows(daysAgo: [-1], hours: 0..<1).prefix(1)
        #expect(try report(on: rows(daysAgo: 1...20) + early).failingKinds == [])
    }

    @Test func aGapNamesAnEarlierOneThatIsStillOpen() throws {
        let report = try report(on: rows(daysAgo: [1, 3] + (5...25)))
        #expect(try report.failingKinds == ["gap"])
        #expect(report.output.contains("None came on \(Shared.now.day.advanced(by: -4)) either."))
    }

    @Test(arguments: [(acceptedDaysAgo: 1, isCovered: true), (acceptedDaysAgo: 10, isCovered: false)])
    func acceptingAGapDoesNotCoverTheNext(acceptedDaysAgo: Int, isCovered: Bool) throws {
        var days = Days()
        try days.add(20, (Shared.customer.transaction, 50))
        try days.add(1, [])
        try days.add(1, (Shared.customer.transaction, 50))
        let gap = try #require(days.loud.first { $0.subject.kind == .gap })
        let acceptance = Acceptance(id: gap.id, reason: "Known", date: days.today.advanced(by: -acceptedDaysAgo))
        #expect((acceptance.reasonForLapse(for: gap, among: [gap.id], today: days.today) == nil) == isCovered)
    }
}
