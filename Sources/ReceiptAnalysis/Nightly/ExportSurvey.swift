import ReceiptDumps
import ReceiptFormats
import ReceiptProfile
import ReceiptScan
import ReceiptTrust
import ReceiptWire

/// What the start of each file of an export shows, from which `init` writes a configuration.
package struct ExportSurvey {
    /// Files that have the same columns.
    package struct Group {
        package let columns: ColumnGuess
        /// What was detected in the first of them.
        package let layout: String
        package fileprivate(set) var paths: [String]
    }

    /// An app with fewer of the records is probably a forger's, or another team's.
    private static let leastShareOfApp: Double = 0.05

    package private(set) var groups: [Group] = []
    /// The files that could not be read or hold no receipt, and why.
    package private(set) var leftOut: [(path: String, reason: DumpError)] = []
    private var profile: Profile = Profile()

    package init(of files: [DumpFile], with scan: Scan) {
        var builder = ProfileBuilder()
        for file in files {
            do throws(DumpError) {
                let (columns, layout) = try Self.guess(for: file, with: scan)
                var options = scan.options
                options.timeColumn = columns.isDateOrderOpen ? nil : columns.time
                let batch = try DumpReader(PlainContent(of: file), options: options, probe: scan.examiner.reader.probe)
                    .nextBatch()
                _ = batch?.forEachRecord {
                    builder.add(
                        scan.examiner.examine(
                            $0, from: file.path, partitionDay: batch?.partitionDay ?? file.partitionDay
                        ).profiled)
                }
                add(file.path, with: columns, layout: layout)
            } catch {
                leftOut.append((file.path, error))
            }
        }
        profile = builder.finish()
    }

    private static func guess(for file: DumpFile, with scan: Scan) throws(DumpError) -> (ColumnGuess, layout: String) {
        let reader = try DumpReader(PlainContent(of: file), options: scan.options, probe: scan.examiner.reader.probe)
        guard let batch = reader.nextBatch() else { throw reader.failure ?? DumpError("it holds no records") }
        if let advice = reader.advice { throw DumpError("no receipt was found: " + advice) }
        return (ColumnGuess(from: batch), reader.summary)
    }

    private mutating func add(_ path: String, with columns: ColumnGuess, layout: String) {
        guard let place = groups.firstIndex(where: { $0.columns.hasSameColumns(as: columns) }) else {
            return groups.append(Group(columns: columns, layout: layout, paths: [path]))
        }
        groups[place].paths.append(path)
    }

    /// The bundle ids of most of the believable records.
    package var apps: [String] {
        var records: [String: Int] = [:]
        for (key, cell) in profile.cells where key.isBelievable {
            if let app = key.app { records[app, default: 0] += cell.records }
        }
        let least = Double(records.values.reduce(0, +)) * Self.leastShareOfApp
        return records.filter { Double($0.value) >= least }.keys.sorted()
    }

    package var isMostlyUntrusted: Bool {
        profile.keeping { $0.signature == .untrusted }.recordCount * 2 > profile.recordCount
    }
    package var hasUncheckedSignatures: Bool { profile.cells.keys.contains { $0.signature == .unchecked } }
    package var newestDay: Day? { profile.days.max() }
}
