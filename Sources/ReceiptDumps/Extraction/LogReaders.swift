import Foundation
import ReceiptWire

/// A log line with a receipt somewhere in it. Its columns are its `key=value` pairs, and `timestamp`.
struct LogReader: RowReader {
    let finder: ReceiptFinder
    /// The key that the receipt follows, if the user named one.
    let key: String?

    /// Shorter runs of base64 are ids and hashes.
    private static let shortestReceipt: Int = 64
    /// Each try may scan the rest of the line, so a line full of braces gets only a few.
    private static let mostObjects: Int = 8

    var summary: String { "log lines" }

    func parts(of row: Bytes) -> RowParts? {
        let hits = hits(in: row)
        return hits.isEmpty ? nil : RowParts(receipts: hits.map(\.match)) { Self.column($0, in: row).map(Cell.text) }
    }

    func hits(in line: Bytes) -> [ReceiptFinder.Hit] {
        guard let key else { return hits(anywhereIn: line) }
        return Self.text(after: key, in: line).map { Array(hits(anywhereIn: $0).prefix(1)) } ?? []
    }

    private func hits(anywhereIn line: Bytes) -> [ReceiptFinder.Hit] {
        var rest = line
        var cutObject: [ReceiptFinder.Hit] = []
        for _ in 0..<Self.mostObjects {
            guard let start = rest.position(of: .openBrace) else { break }
            var extent = JSONExtent()
            let object = rest[start...].prefix(extent.end(in: rest[start...]) ?? rest.count)
            let found = finder.search(.text(object))
            if found.contains(where: { $0.likeness > .damaged }) { return found }
            cutObject += found
            rest = rest[object.endIndex...]
        }
        let encoded = Self.encodedRuns(in: line).flatMap { finder.search(.text($0)) }
        return encoded.isEmpty ? cutObject : encoded
    }

    /// Long runs of what base64, JWS and their percent-encoded and escaped forms are made of.
    private static func encodedRuns(in line: Bytes) -> [Bytes] {
        let runs = line.split { !$0.isAlphanumeric && !"+/-_.%\\".utf8.contains($0) }
        return runs.filter { $0.count >= shortestReceipt }.map { run in
            let padding = line[run.endIndex...].prefix(2).prefix { $0 == .equals }
            // A sentence may end after it, and in escaped JSON a backslash comes before the closing quote.
            let tail = run.hasSuffix("...") ? 0 : run.reversed().prefix { $0 == .dot || $0 == .backslash }.count
            return padding.isEmpty ? run.dropLast(tail) : line[run.startIndex..<padding.endIndex]
        }
    }

    private static func text(after key: String, in line: Bytes) -> Bytes? {
        let starts = line.ranges(of: key.utf8).filter { found in
            let before = line[..<found.lowerBound].last
            return before.map { !$0.isAlphanumeric && $0 != .underscore } ?? true
        }
        let values = starts.lazy.map { line[$0.upperBound...].drop { $0 == .quote } }
        return values.first { $0.first == .equals || $0.first == .colon }?.dropFirst().drop { $0 == .space }
    }

    private static func column(_ name: String, in line: Bytes) -> Bytes? {
        guard let value = text(after: name, in: line) else { return name == "timestamp" ? leadingTime(of: line) : nil }
        if value.first == .quote { return value.dropFirst().prefix { $0 != .quote } }
        return value.prefix { !$0.isSpace && $0 != .comma && $0 != .closeBrace }
    }

    /// The longest run of the line's first words that is a time.
    private static func leadingTime(of line: Bytes) -> Bytes? {
        let start = line.prefix(64).drop { $0 == .openBracket }.prefix { $0 != .closeBracket }
        let words = start.split(separator: .space).prefix(5)
        return words.reversed().lazy.map { start[..<$0.endIndex] }.first { ArrivalTime($0) != nil }
    }
}

/// A regular expression that finds the receipt in a log line, given with `--pattern`.
package struct LogPattern: Sendable {
    let expression: NSRegularExpression
    let groupNames: [String]

    /// Fails if `source` is not a regular expression.
    package init?(_ source: String) {
        guard let expression = try? NSRegularExpression(pattern: source.replacingOccurrences(of: "(?P<", with: "(?<"))
        else {
            return nil
        }
        self.expression = expression
        groupNames = expression.pattern.components(separatedBy: "(?<").dropFirst()
            .map { String($0.prefix { $0.isLetter || $0.isNumber }) }.filter { !$0.isEmpty }
    }
}

/// A log line that a pattern takes apart. Its columns are the pattern's named groups.
struct PatternReader: RowReader {
    let pattern: LogPattern
    let receiptGroup: String

    var summary: String { "log lines matched by --pattern" }

    func parts(of row: Bytes) -> RowParts? {
        let line = row.text
        guard let match = pattern.expression.firstMatch(in: line, range: NSRange(line.startIndex..., in: line)) else {
            return nil
        }
        func cell(_ range: NSRange) -> Cell { Range(range, in: line).map { .text(line[$0].utf8Bytes) } ?? .blank }
        func group(_ name: String) -> Cell? {
            pattern.groupNames.contains(name) ? cell(match.range(withName: name)) : nil
        }
        let receipt = group(receiptGroup) ?? cell(match.range(at: min(1, match.numberOfRanges - 1)))
        return RowParts(receipts: [Match(cell: receipt)], column: group)
    }
}
