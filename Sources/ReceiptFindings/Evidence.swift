import ReceiptSchemas
import ReceiptWire

/// The counts behind a finding.
package struct Evidence: Sendable {
    /// What the shares are of, as in "with price".
    package var measure: String = "affected"
    /// Whether the trouble is that the share fell, so that the records affected are its misses.
    package var isFall: Bool = false
    package var days: [Day: Share] = [:]
    /// Before the change, if any day came before it.
    package var before: Share?
    package var after: Share = .zero
    /// For each value of `--by`, since the change.
    package var segments: [String: Share] = [:]
    /// The number of records affected on each day.
    package var affected: [Day: Int] = [:]
    /// Where the affected records were made.
    package var environments: Set<StoreEnvironment> = []
    /// The families of the affected records, which for a nested document are not its own.
    package var recordFamilies: Set<String> = []
    /// Whether the store's own signature covers what changed.
    package var isSigned: Bool = false

    package init() {}

    /// The other segments need so many records to show that they are not affected.
    private static let leastSample: Int = 20

    /// Who probably caused a change, as far as the counts can tell.
    package enum Origin: Equatable, Sendable {
        case segment(String)
        case store
    }

    package var origin: Origin? {
        let affected = segments.mapValues { isFall ? Share($0.misses, of: $0.trials) : $0 }
        let usual = before.map { isFall ? 1 - $0.rate : $0.rate } ?? 0
        if let (name, worst) = affected.max(by: { ($0.value.hits, $1.key) < ($1.value.hits, $0.key) }) {
            let others = affected.values.reduce(.zero, +) - worst
            let isConfined =
                others.trials >= Self.leastSample && others.rate - usual < (worst.rate - usual) / 10
                && worst.gStatistic(against: others) >= Share.significantG / 2
            if isConfined { return .segment(name) }
            // If only one of several segments is affected, and too rarely to be sure, the cause stays open.
            guard segments.count == 1 || others.hits > 0 else { return nil }
        }
        return isSigned && before != nil ? .store : nil
    }
}
