import Foundation
import ReceiptFormats
import ReceiptWire

/// A log line with a receipt somewhere in it. Its columns are its `key=value` pairs, and `timestamp`.
struct LogReader: RowReader {
    let finder: ReceiptFinder
    /// The key that the receipt follows, if the user named one.
    let key: String?

    /// Shorter runs of base64 are ids and hashes.
    private static let shortestReceipt: Int = 64
    /// What base64, JWS and their percent-encoded and escaped forms are made of.
    private static let encodedAlphabet: ByteSet = ByteSet { $0.isAlphanumeric || "+/-_.%\\".utf8.contains($0) }
    /// Each try may scan the rest of the line, so a line full of braces gets only a few.
    private static let mostObjects: Int = 8

    var summary: String { "log lines" }

    func parts(of row: Bytes) -> RowParts? {
        let hits = hits(in: row)
        return hits.isEmpty ? nil : RowParts(receipts: hits.map(\.match)) { Self.column($0, in: row).map(Cell.text) }
    }

    func hits(in line: Bytes) -> [ReceiptFinder.Hit] {
        guard let key else { return hits(anywhereIn: line) }
        guard let value = Self.text(after: key, in: line) else { return [] }
        let word = Match(cell: Self.column(key, in: line).map(Cell.text) ?? .blank)
        return [hits(anywhereIn: value).first ?? ReceiptFinder.Hit(match: word, result: .unrelated)]
    }

    private func hits(anywhereIn line: Bytes) -> [ReceiptFinder.Hit] {
        var rest = line
        var objects: [ReceiptFinder.Hit] = []
        for _ in 0..<Self.mostObjects {
            guard let start = rest.position(of: .openBrace) else { break }
            var extent = JSONExtent()
            let object = rest[start...].prefix(extent.end(in: rest[start...]) ?? rest.count)
            objects += finder.search(.text(object))
            rest = rest[object.endIndex...]
        }
        if objects.weight > ProbeResult.damaged.rawValue { return objects }
        var encoded: [ReceiptFinder.Hit] = []
        var endOfLastHit = line.startIndex
        // A receipt with spaces in it is several runs, and a later one may look like the start of another receipt.
        for run in Self.encodedRuns(in: line) where run.startIndex >= endOfLastHit {
            let found = finder.search(.text(run))
            let isCut = found.weight == ProbeResult.damaged.rawValue
            let spaced = isCut ? hits(acrossSpacesFrom: run.startIndex, in: line) : nil
            encoded += spaced ?? found
            endOfLastHit = spaced?.last?.match.cell.bytes?.endIndex ?? run.endIndex
        }
        return encoded.isEmpty ? objects : encoded
    }

    /// Base64 whose plus signs became spaces looks cut at the first of them. A few words of the line may follow it.
    private func hits(acrossSpacesFrom start: Int, in line: Bytes) -> [ReceiptFinder.Hit]? {
        let digits = line[start...].prefix { $0 == .space || Base64.standard.isDigit($0) }
        let padded = line[start..<line[digits.endIndex...].prefix(2).prefix { $0 == .equals }.endIndex]
        let texts =
            [padded] + digits.split(separator: .space).suffix(4).dropLast().reversed().map { digits[..<$0.endIndex] }
        return texts.lazy.map { finder.search(.text($0)) }.first { $0.weight > ProbeResult.damaged.rawValue }
    }

    private static func encodedRuns(in line: Bytes) -> [Bytes] {
        encodedAlphabet.runs(in: line).filter { $0.count >= shortestReceipt }.map { run in
            let padding = line[run.endIndex...].prefix(2).prefix { $0 == .equals }
            // A sentence may end after it, and in escaped JSON a backslash comes before the closing quote.
            let tail = run.hasSuffix("...") ? 0 : run.reversed().prefix { $0 == .dot || $0 == .backslash }.count
            return padding.isEmpty ? run.dropLast(tail) : line[run.startIndex..<padding.endIndex]
        }
    }

    private static func text(after key: String, in line: Bytes) -> Bytes? {
        var rest = line
        while let found = rest.firstRange(of: key) {
            rest = line[found.upperBound...]
            let isWholeWord = line[..<found.lowerBound].last.map { !$0.isAlphanumeric && $0 != .underscore } ?? true
            let tail = rest.drop { $0 == .quote }
            if isWholeWord, tail.first == .equals || tail.first == .colon {
                return tail.dropFirst().drop { $0 == .space }
            }
        }
        return nil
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
