import Foundation
import ReceiptWire

/// A file to read, or standard input.
package struct DumpFile: RecordSource {
    package let path: String
    /// Whether the user named this very file, rather than a folder around it.
    package let isNamed: Bool
    /// Zero where it is not known.
    package var size: Int = 0
    /// When it was last written, in nanoseconds since 1970. With its size, that tells whether it has changed.
    package var lastChange: Int = 0
    package var reasonToPassOver: String?
    /// Why the path cannot be read, if that is already clear.
    var failure: DumpError?

    package var name: String { path }
    package var regularFile: String? { size > 0 ? path : nil }
    /// A partition may be empty, but a file that the user named may not.
    package var mustHoldRecords: Bool { isNamed }

    package func open() throws(DumpError) -> any ByteStream {
        if let failure { throw failure }
        return try FileStream(path: path)
    }

    /// The first bytes of a regular file. A pipe gives none, since what is read of it is gone.
    package var firstBytes: Bytes {
        guard size > 0, let handle = FileHandle(forReadingAtPath: path) else { return [] }
        return Bytes((try? handle.read(upToCount: 128)) ?? Data())
    }

    /// Whether two paths lead to one file. A device may be named any number of times.
    package static func isSameFile(_ first: String, _ second: String) -> Bool {
        let path = first.resolvedPath
        return path == second.resolvedPath && !path.hasPrefix("/dev/")
    }

    /// Whether `path` leads to `place`, or into it.
    package static func isPath(_ path: String, within place: String) -> Bool {
        (path.resolvedPath + "/").hasPrefix(place.resolvedPath + "/")
    }

    package var partitionDay: Day? { Self.partitionDay(in: path) }

    /// Whether a file in a folder or an archive is a tool's own, such as `_SUCCESS`, `.DS_Store` or `__MACOSX`.
    static func isLitter(_ name: some StringProtocol) -> Bool {
        name.hasPrefix(".") || name.hasPrefix("_") || name == "Thumbs.db" || name == "desktop.ini"
    }

    /// The day that a partition folder gives: `dt=2026-11-20`, `date=20261120` or `year=2026/month=11/day=20`.
    static func partitionDay(in path: String) -> Day? {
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
