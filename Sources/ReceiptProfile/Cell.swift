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

    /// One for each property above, in the order in which they are stored.
    static let statistics: [any Statistic] = [
        VerdictStatistic(), VersionStatistic(), LargestRecordStatistic(), OverflowStatistic(), ShapeStatistic(),
        TraitStatistic(), SignerStatistic(), ProductStatistic(), IssueStatistic(),
    ]

    package init() {}

    package var records: Int { verdicts.values.reduce(0, +) }

    package mutating func merge(_ other: Cell) {
        for statistic in Self.statistics { statistic.merge(other, into: &self) }
    }
}
