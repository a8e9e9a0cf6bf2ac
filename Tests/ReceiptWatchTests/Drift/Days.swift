import ReceiptDrift
import ReceiptFindings
import ReceiptProfile
import ReceiptReports
import ReceiptWire
import SampleTraffic

/// Builds a profile day by day, from a few records and how often each came.
struct Days {
    static let first: Day = Shared.now.day

    private(set) var profile: Profile = Profile()
    private(set) var count: Int = 0

    mutating func add(
        _ days: Int, _ records: [(record: String, times: Int)], segment: String? = nil, advancing: Bool = true
    ) throws {
        for (record, times) in records {
            let one = try Dump(record.utf8).profile
            for var (key, cell) in one.cells {
                cell = (0..<times).reduce(into: Cell()) { sum, _ in sum.merge(cell) }
                for day in count..<count + days {
                    key.day = Self.first.advanced(by: day)
                    key.clock = .arrival
                    key.segment = segment
                    profile.merge(Profile(cells: [key: cell]))
                }
            }
        }
        if advancing { count += days }
    }

    mutating func add(_ days: Int, _ records: (JSON, Int)...) throws { try add(days, records.map { ($0.compact, $1) }) }

    var today: Day { Self.first.advanced(by: count) }
    var report: Report { profile.driftReport(schemas: Shared.schemas, today: today) }
    var loud: [Finding] { report.findings.filter { $0.severity > .info } }
}
