import Foundation
import ReceiptWire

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

    func parts(of row: Row) -> RowParts? {
        let line = row.bytes.text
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
