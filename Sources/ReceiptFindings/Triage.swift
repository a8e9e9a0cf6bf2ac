import ReceiptWire

extension Finding {
    /// Where a finding stands on the newest day of the records. The day of the run plays no part, so a backfill reopens nothing.
    package enum State: String, CaseIterable, Sendable, JSONConvertible {
        case new, ongoing, escalating, regressed, resolved
    }
}

/// An unbroken stretch of days on which something was wrong.
package struct Episode: Sendable {
    package let began: Day
    /// The day on which there was enough evidence, which for a rare thing is later than `began`.
    package let noticed: Day
    package let isOver: Bool
    /// Whether an earlier episode had ended before it.
    package let isRepeat: Bool

    package init(began: Day, noticed: Day, isOver: Bool, isRepeat: Bool) {
        self.began = began
        self.noticed = noticed
        self.isOver = isOver
        self.isRepeat = isRepeat
    }

    /// The latest episode of something that single records show.
    ///
    /// It is over when, at its former rate, it should have shown again several times; a rare thing thus takes longer.
    package init?(latestIn days: [Day: Share], newestDay: Day) {
        var latest: (began: Day, lastSeen: Day, share: Share, isRepeat: Bool)?
        var quiet = Share.zero
        var quietDays = 0
        func isOver(on day: Day) -> Bool {
            guard let latest else { return true }
            return (quietDays >= 2 && latest.share.rate * Double(quiet.trials) >= 5)
                || latest.lastSeen.distance(to: day) > 30
        }
        for (day, share) in days.sorted(by: { $0.key < $1.key }) {
            guard share.hits > 0 else {
                quiet += share
                quietDays += 1
                continue
            }
            if let current = latest, !isOver(on: day) {
                latest = (current.began, day, current.share + quiet + share, current.isRepeat)
            } else {
                latest = (day, day, share, latest != nil)
            }
            quiet = .zero
            quietDays = 0
        }
        guard let latest else { return nil }
        self.init(began: latest.began, noticed: latest.began, isOver: isOver(on: newestDay), isRepeat: latest.isRepeat)
    }

    package func state(on newestDay: Day, given evidence: Evidence) -> Finding.State {
        if isOver { return .resolved }
        // The newest day is usually incomplete, so the one before it still counts as the present.
        let recent = newestDay.advanced(by: -1)
        if isRepeat, noticed.distance(to: newestDay) < 7 { return .regressed }
        if noticed >= recent { return .new }
        var earlier = Share.zero
        var lately = Share.zero
        for (day, share) in evidence.days where day > began {
            let affected = evidence.isFall ? share.inverted : share
            if day >= recent { lately += affected } else { earlier += affected }
        }
        let isWorse = lately.rate >= 2 * earlier.rate && lately.gStatistic(against: earlier) >= Share.significantG
        return isWorse ? .escalating : .ongoing
    }
}
