import ReceiptWire

/// Lengths of time in milliseconds, for tolerances.
enum Milliseconds {
    static let minute: Int64 = 60_000
    static let hour: Int64 = 60 * minute
    static let day: Int64 = 24 * hour
}

extension Instant {
    func isLater(than other: Instant, by tolerance: Int64) -> Bool { milliseconds > other.milliseconds + tolerance }

    /// Receipts give times to the second, and responses to the millisecond.
    var wholeSeconds: Int64 { (milliseconds < 0 ? milliseconds - 999 : milliseconds) / 1000 }
}
