import ReceiptFindings
import ReceiptProfile
import ReceiptReports
import ReceiptScan
import ReceiptWire
import SampleTraffic

/// Builds a profile day by day, from a few records and how often each came. Each time it is another customer's.
struct Days {
    static let first: Day = Shared.now.day

    private(set) var profile: Profile = Profile()
    private(set) var count: Int = 0
    private var customers: UInt64 = 0

    /// With a `user`, all the records are that one customer's.
    mutating func add(
        _ days: Int, _ records: [(record: String, times: Int)], segment: String? = nil, user: UInt64? = nil,
        advancing: Bool = true
    ) throws {
        var builder = ProfileBuilder()
        for (record, times) in records {
            for one in try Dump(record.utf8).records.map(\.profiled) {
                var key = one.key
                key.clock = .arrival
                for day in count..<count + days {
                    key.day = Self.first.advanced(by: day)
                    for _ in 0..<times {
                        customers += 1
                        let row = ProfiledRecord.Row(
                            locator: one.row.locator, size: 1, segment: segment,
                            user: StableHash.mix(user ?? customers + 1000), arrival: nil)
                        builder.add(ProfiledRecord(one.checked, key: key, row: row))
                    }
                }
            }
        }
        profile.merge(builder.finish())
        if advancing { count += days }
    }

    mutating func add(_ days: Int, _ records: (JSON, Int)...) throws { try add(days, records.map { ($0.compact, $1) }) }

    var today: Day { Self.first.advanced(by: count) }
    var report: Report { profile.driftReport(schemas: Shared.schemas, today: today) }
    var loud: [Finding] { report.findings.filter { $0.severity > .info } }
}
