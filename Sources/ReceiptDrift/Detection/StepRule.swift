/// The least effect that makes a step in a share worth telling. `docs/detection.md` states these figures.
enum StepRule {
    /// A field comes less often.
    case thinning
    /// A value or family all but stops.
    case silence
    /// Something that should not happen comes more often.
    case surge
    /// Something unwelcome, of which there is always some, comes far more often.
    case badNews
    /// What nearly always held holds less.
    case lapse
    /// One of several ordinary things gains much ground.
    case gain

    var isFall: Bool { self == .thinning || self == .silence || self == .lapse }

    func isLarge(from before: Double, to after: Double) -> Bool {
        switch self {
        case .thinning where before >= 0.99: Self.lapse.isLarge(from: before, to: after)
        // A share that varies also moves with the mix of customers.
        case .thinning: before >= 0.9 ? after <= before - 0.25 : after <= before / (before >= 0.05 ? 4 : 20)
        case .silence: after < before / 20
        case .surge: Self.rises(from: before, to: after, byPoints: 0.02)
        case .badNews: Self.rises(from: before, to: after, byPoints: 0.05)
        case .lapse: before >= 0.8 && Self.rises(from: 1 - before, to: 1 - after, byPoints: before >= 0.99 ? 0.02 : 0.1)
        case .gain: Self.rises(from: before, to: after, byPoints: 0.15)
        }
    }

    /// Whether the share rises by so many points, and its odds at least threefold.
    private static func rises(from before: Double, to after: Double, byPoints points: Double) -> Bool {
        after - before >= points && after * (1 - before) >= 3 * before * (1 - after)
    }

    /// A share that varies needs a whole week behind it, or every first weekend would be news.
    func leastDays(at rate: Double) -> Int {
        let isConstant = self == .surge ? rate <= 0.01 : (self == .thinning || self == .lapse) && rate >= 0.99
        return isConstant ? 3 : StepSearch.week
    }
}
