/// The least effect that makes a step in a share worth telling. `docs/drift.md` states these figures.
enum StepRule {
    /// A field comes less often.
    case thinning
    /// A value or family all but stops.
    case silence
    /// Something bad comes more often.
    case surge
    /// What nearly always held holds less.
    case lapse
    /// One of several ordinary things gains or loses much ground.
    case gain, loss

    var isFall: Bool { self != .surge && self != .gain }

    func isLarge(from before: Double, to after: Double) -> Bool {
        switch self {
        case .thinning:
            (before >= 0.05 && after <= before / (before >= 0.5 ? 2 : 4)) || Self.lapse.isLarge(from: before, to: after)
                || Self.silence.isLarge(from: before, to: after)
        case .silence: after < before / 20
        case .surge: Self.rises(from: before, to: after, byPoints: 0.02)
        case .lapse: before >= 0.8 && Self.rises(from: 1 - before, to: 1 - after, byPoints: before >= 0.99 ? 0.02 : 0.1)
        case .gain: Self.rises(from: before, to: after, byPoints: 0.15)
        case .loss: Self.rises(from: 1 - before, to: 1 - after, byPoints: 0.15)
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
