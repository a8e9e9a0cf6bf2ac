import ReceiptFormats
import ReceiptWire

/// Finds every receipt in free text: JSON objects, and long runs of base64.
struct TextSearch: Sendable {
    let search: ReceiptSearch

    /// Shorter runs of base64 are ids and hashes.
    private static let shortestReceipt: Int = 64
    /// What base64, JWS and their percent-encoded and escaped forms are made of.
    private static let encodedAlphabet: ByteSet = ByteSet { $0.isAlphanumeric || "+/-_.%\\".utf8.contains($0) }
    /// Each brace that starts no JSON may cost a pass over the rest of the line, so a line gets only a few.
    private static let mostFalseStarts: Int = 16

    /// In the order in which they stand.
    func hits(in line: Bytes) -> [Hit] {
        var hits: [Hit] = []
        var cutObject: [Hit] = []
        var unsearched = line
        var rest = line
        var falseStarts = 0
        while falseStarts < Self.mostFalseStarts, let start = rest.position(of: .openBrace) {
            let (found, end) = self.hits(inObjectStarting: rest[start...])
            guard let end else {
                // An object that is cut off takes the rest of the line, and what is whole inside it is no record.
                cutObject = found
                guard found.isEmpty else { break }
                falseStarts += 1
                rest = rest[start...].dropFirst()
                continue
            }
            if found.weight > ProbeResult.damaged.rawValue {
                hits += encodedHits(in: unsearched[..<start]) + found
                unsearched = line[end...]
            }
            rest = line[end...]
        }
        return hits + (encodedHits(in: unsearched).nonEmpty ?? cutObject)
    }

    /// `end` is nil if no whole JSON object starts the text.
    private func hits(inObjectStarting text: Bytes) -> (hits: [Hit], end: Int?) {
        if let (string, end) = Self.unescaped(text) { return (hits(in: string), end) }
        var extent = JSONExtent()
        let object = text.prefix(extent.end(in: text) ?? text.count)
        let hits = search.hits(in: .text(object))
        let isWhole = hits.weight > ProbeResult.damaged.rawValue || Cell.text(object).container != nil
        return (hits, isWhole ? object.endIndex : nil)
    }

    /// The rest of a quoted message, as in `msg="answer {\"kind\": …}"`.
    private static func unescaped(_ text: Bytes) -> (string: Bytes, end: Int)? {
        guard text.hasPrefix("{\\\"") || text.hasPrefix("{\\n") else { return nil }
        var extent = JSONExtent()
        _ = extent.end(in: [.quote])
        guard let length = extent.end(in: text), let string = try? Document.json([.quote] + text.prefix(length)) else {
            return nil
        }
        return (string.root.bytes, text.startIndex + length)
    }

    private func encodedHits(in text: Bytes) -> [Hit] {
        var hits: [Hit] = []
        var endOfLastHit = text.startIndex
        // A receipt with spaces in it is several runs, and a later one may look like the start of another receipt.
        for run in Self.encodedRuns(in: text) where run.startIndex >= endOfLastHit {
            let found = search.hits(in: .text(run))
            let isCut = found.weight == ProbeResult.damaged.rawValue
            let spaced = isCut ? self.hits(acrossSpacesFrom: run.startIndex, in: text) : nil
            hits += spaced ?? found
            endOfLastHit = spaced?.last?.match.cell.bytes?.endIndex ?? run.endIndex
        }
        return hits
    }

    /// Base64 whose plus signs became spaces looks cut at the first of them. A few words of the line may follow it.
    private func hits(acrossSpacesFrom start: Int, in line: Bytes) -> [Hit]? {
        let digits = line[start...].prefix { $0 == .space || Base64.standard.isDigit($0) }
        let padded = line[start..<line[digits.endIndex...].prefix(2).prefix { $0 == .equals }.endIndex]
        let texts =
            [padded] + digits.split(separator: .space).suffix(4).dropLast().reversed().map { digits[..<$0.endIndex] }
        return texts.lazy.map { search.hits(in: .text($0)) }.first { $0.weight > ProbeResult.damaged.rawValue }
    }

    private static func encodedRuns(in line: Bytes) -> [Bytes] {
        encodedAlphabet.runs(in: line).filter { $0.count >= shortestReceipt }.map { run in
            let padding = line[run.endIndex...].prefix(2).prefix { $0 == .equals }
            // A sentence may end after it, and in escaped JSON a backslash comes before the closing quote.
            let tail = run.hasSuffix("...") ? 0 : run.reversed().prefix { $0 == .dot || $0 == .backslash }.count
            return padding.isEmpty ? run.dropLast(tail) : line[run.startIndex..<padding.endIndex]
        }
    }
}
