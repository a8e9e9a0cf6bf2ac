import ReceiptFormats

/// The counts of the records that share a key. Each counts a record once, however often the record shows the thing.
///
/// A statistic that an earlier release did not collect is empty. Drift takes that as unknown, and never as zero.
package struct Cell: Equatable, Sendable {
    package var verdicts: [Verdict: Int] = [:]
    package var customers: Customers = Customers()
    package var versions: [String: Int] = [:]
    package var largestRecord: Int = 0
    /// How much was left out of each bounded set. One that overflowed proves nothing new or absent.
    package var overflow: [Bound: Int] = [:]
    package var shapes: [Shape: Tally] = [:]
    package var traits: [Trait: Tally] = [:]
    package var signers: [FamilySigner: Tally] = [:]
    package var products: [String: ProductTally] = [:]
    package var issues: [IssueKey: IssueTally] = [:]
    /// By the rule's id.
    package var looseRules: [String: LooseRuleTally] = [:]
    package var lengths: [ListLength: Tally] = [:]
    package var events: [Event: Tally] = [:]
    /// The records of each hour in UTC, or nothing if none had a time of day.
    package var hours: [Int] = []
    package var deliveries: Deliveries = Deliveries()
    package var claims: Claims = Claims()
    package var slices: [SliceTopic: [TrafficSlice: RoughTally]] = [:]
    /// By the family of the document that states them.
    package var amounts: [String: [Amount: RoughTally]] = [:]
    /// By storefront.
    package var payments: [String: [Amount: RoughTally]] = [:]

    /// One for each property above, in the order in which they are read.
    static let statistics: [any Statistic] = structureStatistics + recordStatistics + [OverflowStatistic()]
    static let structureStatistics: [any StructureStatistic] = [
        VerdictStatistic(), CustomerStatistic(), VersionStatistic(), ShapeStatistic(), TraitStatistic(),
        SignerStatistic(),
        LooseRuleStatistic(), LengthStatistic(), EventStatistic(),
    ]
    static let recordStatistics: [any RecordStatistic] = [
        LargestRecordStatistic(), ProductStatistic(), IssueStatistic(), HourStatistic(), DeliveryStatistic(),
        ClaimStatistic(),
        SliceStatistic(), AmountStatistic(), PaymentStatistic(),
    ]

    package init() {}

    package var records: Int { verdicts.values.reduce(0, +) }

    var entryCount: Int { Self.statistics.reduce(0) { $0 + $1.entryCount(in: self) } }

    package mutating func merge(_ other: Cell) {
        for statistic in Self.statistics { statistic.merge(other, into: &self) }
    }
}
