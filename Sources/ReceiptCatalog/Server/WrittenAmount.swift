import Foundation
import ReceiptWire

/// A price as people write it: `4.99`, `0,99 €`, `$1,299.00`, `USD 4.99`.
struct WrittenAmount {
    let currency: String?
    private let number: String

    private static let symbols: [Character: String] = ["€": "EUR", "£": "GBP", "₹": "INR", "₽": "RUB", "₩": "KRW"]

    init(_ text: String) {
        let code = text.utf8.filter(\.isLetter)
        let hasCode = code.count == 3 && code.allSatisfy(\.isUppercase)
        currency = hasCode ? code[...].text : text.lazy.compactMap { Self.symbols[$0] }.first
        number = text.filter {
            !$0.isWhitespace && !$0.isCurrencySymbol && !"'’".contains($0) && !(hasCode && $0.isLetter)
        }
    }

    /// The decimal mark, if the number alone shows it. `1,299` does not.
    var provenMark: Character? {
        guard let last = number.last(where: ".,".contains) else { return nil }
        let parts = number.split(separator: last, omittingEmptySubsequences: false)
        if parts.count > 2 { return last == "." ? "," : "." }
        return parts[1].count != 3 || !(1...3).contains(parts[0].count) || parts[0] == "0" ? last : nil
    }

    var isAmbiguous: Bool { provenMark == nil && number.contains(where: ".,".contains) }

    /// `usualMark` is that of the other prices in the file.
    func value(usualMark: Character?, exponent: Int) -> Decimal? {
        let parts = number.uppercased().split(separator: "E")
        if parts.count == 2, let power = Int8(parts[1]) {
            return Decimal(plain: parts[0].replacingOccurrences(of: ",", with: "."), exponent: exponent + Int(power))
        }
        let mark = provenMark ?? usualMark ?? "."
        return Decimal(
            plain: String(number.filter { $0 == mark || !".,".contains($0) }.map { $0 == mark ? "." : $0 }),
            exponent: exponent)
    }
}
