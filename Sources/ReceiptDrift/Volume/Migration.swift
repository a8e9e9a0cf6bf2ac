import ReceiptWire

/// Whether the customers whom one family has lost turned up in others.
struct Migration {
    /// Odds of about 90 to 1.
    static let clearEvidence: Double = 4.5
    /// A customer may send the new format a little less often than the old one.
    private static let shareThatTurnsUp: Double = 0.8
    /// How far the level of the other families may have shifted by itself.
    private static let levelNoise: Double = 0.05

    /// The logarithm of the odds of a move against a loss.
    let evidence: Double
    /// The family that gained most.
    let successor: String?

    init(loss: Double, on days: [Day], after baseline: [Day], to peers: [String: Arrivals], countsCustomers: Bool) {
        func count(_ arrivals: Arrivals, on day: Day) -> Double {
            Double(countsCustomers ? arrivals[day].customerCount : arrivals[day].records)
        }
        let recent = baseline.suffix(FallSearch.daysUntilUsual)
        let gains = peers.mapValues { peer in
            days.reduce(0) { $0 + count(peer, on: $1) } - recent.map { count(peer, on: $0) }.mean * Double(days.count)
        }
        let usual = UsualVolume(baseline.map { day in (day, peers.values.reduce(0) { $0 + count($1, on: day) }) })
        let expected = usual.level * Double(days.count)
        let moved = Self.shareThatTurnsUp * max(0, loss)
        let variance =
            usual.dispersion * (expected + moved / 2) + (Self.levelNoise * expected) * (Self.levelNoise * expected)
        evidence = (gains.values.reduce(0, +) - moved / 2) * moved / max(1, variance)
        successor = gains.max { ($0.value, $1.key) < ($1.value, $0.key) }?.key
    }
}
