import ReceiptFindings
import ReceiptWire
import Testing

/// A schema's finding stands in for a change only on the same days and records.
struct ExplanationTests {
    private let usual: JSON = Shared.customer.transaction
    private var absent: JSON { usual.removing("appTransactionId") }
    private var null: JSON { usual.setting("appTransactionId", to: JSON.null) }

    private func openKinds(_ days: Days) -> Set<Finding.Kind> { Set(days.loud.filter(\.isOpen).map(\.subject.kind)) }

    @Test func nullsInEveryRecordAreOneFinding() throws {
        var days = Days()
        try days.add(14, (usual, 60))
        try days.add(3, (null, 60))
        #expect(openKinds(days) == [.typeChanged])
    }

    @Test func aFewNullsDoNotHideThatTheFieldIsGone() throws {
        var days = Days()
        try days.add(14, (usual, 60))
        try days.add(3, (absent, 57), (null, 3))
        #expect(openKinds(days) == [.typeChanged, .fieldVanished])
    }

    @Test func nullsOfEarlierDaysDoNotHideIt() throws {
        var days = Days()
        try days.add(14, (usual, 60))
        try days.add(8, (null, 60))
        try days.add(3, (absent, 60))
        #expect(openKinds(days) == [.fieldVanished])
    }

    @Test func nullsInTheSandboxDoNotHideIt() throws {
        var days = Days()
        try days.add(14, (usual, 60))
        try days.add(3, (absent, 60), (null.setting("environment", to: "Sandbox"), 200))
        #expect(openKinds(days).contains(.fieldVanished))
    }

    @Test func forgeriesDoNotResolveAFinding() throws {
        var days = Days()
        try days.add(10, (usual, 60))
        try days.add(1, (null, 60))
        try days.add(40, [(try DatedRecords.forged(usual), 5)])
        #expect(openKinds(days).contains(.typeChanged))
    }
}
