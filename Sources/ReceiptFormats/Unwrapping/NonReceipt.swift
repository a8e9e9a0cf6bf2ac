import Foundation
import ReceiptSchemas
import ReceiptWire

/// Names what stands in a record in place of a receipt.
enum NonReceipt {
    static let longestPlaceholder: Int = 64

    private static let scrubberWords: [String] = [
        "redacted", "filtered", "removed", "scrubbed", "masked", "hidden", "omitted", "truncated", "***", "xxx", "###",
        "[object object]",
    ]
    private static let spelledNothings: Set<String> = [
        "nil", "none", "null", "(null)", "<null>", "undefined", "n/a", "...", "…",
    ]

    static func cause(of text: Bytes) -> UnreadableCause? {
        let lowered = text.prefix(longestPlaceholder).text.lowercased()
        let start = lowered.utf8Bytes
        let isShort = text.count <= longestPlaceholder
        if isShort, spelledNothings.contains(lowered) || scrubberWords.contains(where: start.contains) {
            return .placeholder
        }
        if text.first == .asterisk { return .placeholder }
        guard text.first == .lessThan else { return nil }
        let isMarkup = !isShort || ["<!", "<?", "<html", "</", "/>"].contains(where: start.contains)
        return isMarkup ? .htmlPage : .placeholder
    }

    /// Explains text that stops being base64 at `offset`.
    static func diagnose(_ text: Bytes, stoppedAt offset: Int) -> Unreadable {
        let start = (try? Base64.standard.decode(text.prefix(min(offset, 200))))?[...] ?? []
        guard SignedData.surelyStarts(start) || TransactionReceipt.mayBe(start) else { return Unreadable(.notAReceipt) }
        return interruption(of: text, at: offset)
    }

    /// Explains the start of a receipt that gives way to something else at `offset`.
    static func interruption(of text: Bytes, at offset: Int) -> Unreadable {
        let rest = text.dropFirst(offset).prefix(longestPlaceholder).text.lowercased().utf8Bytes
        let isAbridged = ["...", "…", "trunc"].contains(where: rest.contains)
        return Unreadable(
            isAbridged ? .cutOff : .interrupted, place: "expected a base64 digit at byte \(offset)",
            resemblesReceipt: true)
    }
}
