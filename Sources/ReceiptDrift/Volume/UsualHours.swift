import Foundation
import ReceiptWire

/// What the hours of one day usually hold, in customers.
struct UsualHours {
    let day: Day
    let recordsPerCustomer: Double
    private let earlier: [(day: Day, hours: [Double])]
    private let typical: [Double]

    init(day: Day, earlier: [(day: Day, hours: [Double])], recordsPerCustomer: Double) {
        // A job of the team's own, such as a nightly poll, makes a spike. It may move or stop without any fault.
        let flattened = earlier.map { day, hours in
            let most = 3 * hours.typical + 1
            return (day: day, hours: hours.map { min($0, most) / recordsPerCustomer })
        }
        self.day = day
        self.earlier = flattened
        self.recordsPerCustomer = recordsPerCustomer
        typical = (0..<24).map { hour in flattened.map { $0.hours[hour] }.typical }
    }

    func customers(inHour hour: Int) -> Double { typical[hour] }

    /// Twice the logarithm of the odds against so long a silence. Counts that come in clumps are more often zero.
    func evidence(ofEmpty run: Range<Int>) -> Double {
        let usual = UsualVolume(earlier.reversed().map { day, hours in (day, run.reduce(0) { $0 + hours[$1 % 24] }) })
        let expected = min(usual.expected(on: day), usual.expected(on: Day(number: (run.upperBound - 1) / 24)))
        return 2 * expected * log(usual.dispersion) / (usual.dispersion - 1)
    }
}
