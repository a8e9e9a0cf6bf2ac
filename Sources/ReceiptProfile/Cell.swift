import ReceiptFormats

/// The counts of the records that share a key. Each counts a record once, however often the record shows the thing.
package struct Cell: Equatable, Sendable {
    package var verdicts: [Verdict: Int] = [:]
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

    /// One for each property above.
    static let statistics: [any Statistic] = structureStatistics + recordStatistics + [OverflowStatistic()]
    static let structureStatistics: [any StructureStatistic] = [
        VerdictStatistic(), VersionStatistic(), ShapeStatistic(), TraitStatistic(), SignerStatistic(), LooseRuleStatistic(),
    ]
    static let recordStatistics: [any RecordStatistic] = [LargestRecordStatistic(), ProductStatistic(), IssueStatistic()]

    package init() {}

    package var records: Int { verdicts.values.reduce(0, +) }

    var entryCount: Int { Self.statistics.reduce(0) { $0 + $1.entryCount(in: self) } }

    package mutating func merge(_ other: Cell) {
        for statistic in Self.statistics { statistic.merge(other, into: &self) }
    }
}
