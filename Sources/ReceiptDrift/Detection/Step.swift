import ReceiptFindings

/// A stretch of slots in which a share of customers stood apart from what came before.
struct Step {
    var slots: Range<Int>
    /// The slot on which there was first enough evidence.
    var noticed: Int
    /// The same for its latest return, if it comes and goes.
    let lastNoticed: Int
    let before: Share
    let after: Share
    var isOver: Bool = false
    var isRepeat: Bool = false

    var gStatistic: Double { after.gStatistic(against: before) }

    /// "from 100% to 12%"
    var span: String { "from \(before.rate.percent) to \(after.rate.percent)" }

    /// A change may show in one slice before it shows in all records. It keeps the date that it was first told with.
    func beginning(noLaterThan other: Step) -> Step {
        guard other.noticed < noticed, other.slots.overlaps(slots) else { return self }
        var step = self
        step.slots = other.slots.lowerBound..<slots.upperBound
        step.noticed = other.noticed
        return step
    }

    /// One that goes on comes before one that is over, and then the earliest, so that later days do not change the choice.
    func precedes(_ other: Step) -> Bool {
        (isOver ? 1 : 0, isOver ? -slots.upperBound : noticed, slots.lowerBound, -gStatistic)
            < (
                other.isOver ? 1 : 0, other.isOver ? -other.slots.upperBound : other.noticed, other.slots.lowerBound,
                -other.gStatistic
            )
    }
}
