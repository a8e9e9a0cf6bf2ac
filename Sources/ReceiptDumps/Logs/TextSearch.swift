import ReceiptFormats
import ReceiptWire

/// Finds every receipt in free text: JSON objects, long runs of base64, and callbacks of a team's own families.
struct TextSearch: Sendable {
    let receipts: ReceiptSearch

    /// Shorter runs of base64 are ids and hashes.
    private static let shortestReceipt: Int = 64
    /// What base64, JWS and their percent-encoded and escaped forms are made of.
    private static let encodedAlphabet: ByteSet = ByteSet { $0.isAlphanumeric || "+/-_.%\\".utf8.contains($0) }
    /// What starts like JSON and is none may cost a pass over the rest of the line, so a line gets only so many.
    private static let mostFalseStarts: Int = 64
    /// A message inside a message.
    private static let mostQuotings: Int = 2

    /// What starts at an opening brace.
    private enum Braces {
        case whole([Hit], end: Int)
        /// JSON that the line ends in.
        case cutOff([Hit])
        /// Something else, which may have JSON further in.
        case other
    }

    /// In the order in which they stand.
    func hits(in line: Bytes) -> [Hit] {
        let hits = hits(in: line, quotedTimes: 0)
        if hits.isEmpty, receipts.probe.mayFindCallbackBodies {
            let found = CallbackSearch.bodies(in: line).flatMap { receipts.hits(in: .text($0)) }
            // The parts of a broken body may each look like another.
            return found.filter { $0.result > .damaged } + found.filter { $0.result == .damaged }.prefix(1)
        }
        let isEncodedJSON = hits.count == 1 && hits[0].match.cell.bytes?.first == .percent
        guard isEncodedJSON || hits.contains(where: \.lacksSignature) else { return hits }
        let signatures = SignatureSearch.signatures(among: Self.encodedRuns(in: line))
        return isEncodedJSON ? [hits[0].signed(by: signatures.first)] : hits.signed(by: signatures)
    }

    private func hits(in line: Bytes, quotedTimes: Int) -> [Hit] {
        var hits: [Hit] = []
        var unsearched = line
        var rest = line
        var falseStarts = 0
        while falseStarts < Self.mostFalseStarts, let start = rest.position(of: .openBrace) {
            rest = line[start...].dropFirst()
            guard let next = rest.first(where: { !$0.isSpace }), #""\':"#.utf8.contains(next) else { continue }
            switch braces(starting: line[start...], quotedTimes: quotedTimes) {
            case .whole(let found, let end):
                rest = line[end...]
                guard found.weight > ProbeResult.damaged.rawValue else { continue }
                hits += encodedHits(in: unsearched[..<start]) + found
                unsearched = rest
            case .cutOff(let found):
                // A body may be cut after the receipt that it holds.
                return hits + encodedHits(in: unsearched[..<start])
                    + (encodedHits(in: line[start...]).nonEmpty ?? found)
            case .other:
                falseStarts += 1
            }
        }
        return hits + encodedHits(in: unsearched)
    }

    private func braces(starting text: Bytes, quotedTimes: Int) -> Braces {
        if quotedTimes < Self.mostQuotings, let (string, end) = Self.unescaped(text) {
            let found = hits(in: string, quotedTimes: quotedTimes + 1)
            return found.weight == ProbeResult.damaged.rawValue ? .cutOff(found) : .whole(found, end: end)
        }
        var extent = JSONExtent()
        let length = extent.end(in: text)
        if let object = length.map({ text.prefix($0) }) {
            let found = receipts.hits(in: .text(object))
            let isWhole = found.weight > ProbeResult.damaged.rawValue || Cell.text(object).container != nil
            if isWhole { return .whole(found, end: object.endIndex) }
        }
        // Its single quotes may hold brackets, which JSON would count.
        if let object = ObjectLiteral(starting: text).map({ text.prefix($0.length) }) {
            return .whole(receipts.hits(in: .text(object)), end: object.endIndex)
        }
        guard length == nil else { return .other }
        let ellipsis = text.firstRange(of: "...") ?? text.firstRange(of: "…")
        return receipts.hits(in: .text(text[..<(ellipsis?.lowerBound ?? text.endIndex)])).nonEmpty.map(Braces.cutOff)
            ?? .other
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
        var endOfTriedWords = text.startIndex
        // A receipt with spaces in it is several runs, and a later one may look like the start of another receipt.
        for run in Self.encodedRuns(in: text) where run.startIndex >= endOfLastHit {
            let found = receipts.hits(in: .text(run))
            let isCut = found.weight == ProbeResult.damaged.rawValue
            var spaced: [Hit]?
            if isCut, run.startIndex >= endOfTriedWords {
                let words = text[run.startIndex...].prefix { $0 == .space || Base64.standard.isDigit($0) }
                spaced = self.hits(acrossSpacesOf: words, in: text)
                endOfTriedWords = words.endIndex
            }
            hits += spaced ?? found
            endOfLastHit = spaced?.last?.match.cell.bytes?.endIndex ?? run.endIndex
        }
        return hits
    }

    /// Base64 whose plus signs became spaces looks cut at the first of them. A few words of the line may follow it.
    private func hits(acrossSpacesOf digits: Bytes, in line: Bytes) -> [Hit]? {
        let padded = line[digits.startIndex..<line[digits.endIndex...].prefix(2).prefix { $0 == .equals }.endIndex]
        let texts =
            [padded] + digits.split(separator: .space).suffix(4).dropLast().reversed().map { digits[..<$0.endIndex] }
        return texts.lazy.map { receipts.hits(in: .text($0)) }.first { $0.weight > ProbeResult.damaged.rawValue }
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
