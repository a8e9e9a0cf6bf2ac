import ReceiptWire

extension Array where Element: Hashable {
    /// Each element once, in the order of first mention.
    var distinct: [Element] { groupedInOrder { $0 }.map(\.key) }
}
