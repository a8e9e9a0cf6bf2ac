import ReceiptWire

/// A file to read, or standard input.
package struct DumpFile: Sendable {
    package static let standardInput: String = "-"
    package static let passedOverNote: String = "passed over, since it is a named pipe or device in a folder"

    package let path: String
    /// Whether the user named this very file, rather than a folder around it.
    package let isNamed: Bool
    /// Zero where it is not known.
    package var size: Int = 0
    /// Whether it is a named pipe, socket or device in a folder. Opening one may wait for ever.
    package var isPassedOver: Bool = false
    /// Why the path cannot be read, if that is already clear.
    var failure: DumpError?

    /// The day that a partition folder gives: `dt=2026-11-20`, `date=20261120` or `year=2026/month=11/day=20`.
    package var partitionDay: Day? {
        var numbers: [String: Int] = [:]
        for folder in path.split(separator: "/").dropLast().reversed() {
            let pair = folder.split(separator: "=", maxSplits: 1).map(String.init)
            guard pair.count == 2 else { continue }
            if let day = Day(String(pair[1].prefix(10))) ?? ArrivalTime.compactDay(pair[1]) { return day }
            numbers[pair[0].lowercased()] = Int(pair[1])
        }
        guard let year = numbers["year"], let month = numbers["month"], let day = numbers["day"] else { return nil }
        return Day(year: year, month: month, day: day)
    }
}
