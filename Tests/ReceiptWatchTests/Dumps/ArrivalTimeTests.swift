import ReceiptDumps
import ReceiptWire
import Testing

struct ArrivalTimeTests {
    @Test(arguments: [
        "2026-11-20T20:30:00Z", "2026-11-20 20:30:00.000123+00", "2026-11-21 02:00:00+05:30", "2026-11-20 20:30:00 UTC",
        "2026-11-20 20:30", "2026/11/20 20:30:00", "20.11.2026 20:30", "11/20/2026 8:30 PM", "20/11/26 20:30",
        "1795206600",
        "1795206600000", "1795206600000000", "1795206600.0", "1.7952066E12", "20261120203000", "46346.8541667",
        "Fri, 20 Nov 2026 20:30:00 GMT", "20/Nov/2026:15:30:00 -0500", "Fri Nov 20 2026 21:30:00 GMT+0100 (CET)",
        "November 20, 2026 8:30:00 PM", "2026-11-20 12:30:00 America/Los_Angeles", "2026-11-20 12:30:00.000 -0800",
    ])
    func aSpellingIsRead(text: String) {
        #expect(ArrivalTime(text.utf8Bytes)?.instant(order: nil)?.toTheSecond == "2026-11-20T20:30:00Z")
    }

    @Test(arguments: ["yesterday", "7", "2026-13-01", "31/02/2026", "2026-11-20 25:00"])
    func whatIsNoTimeIsRefused(text: String) { #expect(ArrivalTime(text.utf8Bytes) == nil) }

    @Test func dayAndMonthAreNeverGuessed() throws {
        func days(_ dates: [String], order: DateOrder? = nil) throws(DumpError) -> [Day?] {
            let table = (["at,r"] + dates.map { "\($0),\(Shared.record("apple.transaction"))" }).asLines
            return try Dump(table.utf8) {
                $0.timeColumn = "at"
                $0.dateOrder = order
            }.records.map(\.cellKey.day)
        }
        #expect(
            #expect(throws: DumpError.self) { try days(["01/12/2026"]) }?.description.contains("--date-order") == true)
        #expect(try days(["01/12/2026"], order: .dayFirst) == [Day("2026-12-01")])
        #expect(try days(["01/12/2026", "13/12/2026"]) == [Day("2026-12-01"), Day("2026-12-13")])
    }
}
