import Foundation
import ReceiptWire

/// A file to read, or standard input.
package struct DumpFile: Sendable {
    package static let standardInput: String = "-"

    package let path: String
    /// Whether the user named this very file, rather than a folder around it.
    package let isNamed: Bool
    /// Zero where it is not known.
    package let size: Int
    /// Why the path cannot be read, if that is already clear.
    let failure: DumpError?

    /// The files at `paths`. Folders are read recursively in name order, less names that start with `.` or `_`.
    ///
    /// - Parameters:
    ///   - paths: Files, folders, or `-`.
    ///   - ownFiles: What this run writes or is configured by, which is passed over if it lies in a folder.
    package static func list(_ paths: [String], passingOver ownFiles: [String] = []) -> [DumpFile] {
        let own = Set(ownFiles.map(resolved))
        return paths.flatMap { list($0, isNamed: true, own: own, enclosing: []) }
    }

    private static func list(_ path: String, isNamed: Bool, own: Set<String>, enclosing: [String]) -> [DumpFile] {
        func file(size: Int = 0, failure: DumpError? = nil) -> [DumpFile] {
            [DumpFile(path: path, isNamed: isNamed, size: size, failure: failure)]
        }
        guard path != standardInput else { return file() }
        var status = stat()
        guard stat(path, &status) == 0 else { return file(failure: DumpError(systemCode: errno)) }
        guard status.st_mode & S_IFMT == S_IFDIR else {
            return !isNamed && !own.isEmpty && own.contains(resolved(path)) ? [] : file(size: Int(status.st_size))
        }
        // A link back to an enclosing folder would never end.
        let folder = resolved(path)
        guard !enclosing.contains(folder) else { return [] }
        guard let names = try? FileManager.default.contentsOfDirectory(atPath: path) else {
            return file(failure: DumpError("the folder cannot be listed"))
        }
        let files = names.filter { !$0.hasPrefix(".") && !$0.hasPrefix("_") }.sorted().flatMap { name in
            list(
                path + (path.hasSuffix("/") ? "" : "/") + name, isNamed: false, own: own,
                enclosing: enclosing + [folder])
        }
        return files.isEmpty && isNamed ? file(failure: DumpError("the folder holds no files")) : files
    }

    private static func resolved(_ path: String) -> String { URL(filePath: path).resolvingSymlinksInPath().path }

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
