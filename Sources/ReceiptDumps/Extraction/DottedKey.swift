import ReceiptWire

/// The keys that lead from a row or cell to something inside it.
struct DottedKey: Hashable, Sendable, CustomStringConvertible {
    var keys: [String] = []

    var description: String { keys.map(\.maskedIfData).joined(separator: ".") }
}

extension DottedKey {
    init(dotted name: String) {
        // Most names are one key, and this runs for each column of each row.
        guard name.utf8.contains(where: { $0 == .dot || $0 == .openBracket }) else {
            keys = name.isEmpty ? [] : [name]
            return
        }
        let parts = name.split(separator: ".").map { String($0.hasSuffix("[]") ? $0.dropLast(2) : $0) }
        keys = parts.filter { !$0.isEmpty }
    }
}
