import ReceiptProfile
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
    /// The one product type, product, storefront or segment that is affected.
    package var confinement: Confinement?
    /// Some of the products in the affected records.
    package var products: [String] = []
    /// The path of the field that most probably breaks a rule.
    package var suspect: String?
    /// What to draw instead of the shares.
    package var chart: Chart?

    package init() {}

    /// The other segments need so many records to show that they are not affected.
    private static let leastSample: Int = 20

    /// Who probably caused a change, as far as the counts can tell.
    package enum Origin: Equatable, Sendable {
        case segment(String)
        case store
    }

    package var origin: Origin? {
        if let confinement, confinement.dimension == TrafficSlice.Dimension.segment.rawValue {
            return .segment(confinement.name)
        }
        let affected = segments.mapValues { isFall ? $0.inverted : $0 }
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

extension Evidence {
    package struct Confinement: Hashable, Sendable, CustomStringConvertible {
        /// `segment`, `storefront`, `product`, or the name of a field such as `type`.
        package let dimension: String
        package let name: String

        package init(dimension: String, name: String) {
            self.dimension = dimension
            self.name = name
        }

        package var product: String? { dimension == TrafficSlice.Dimension.product.rawValue ? name : nil }
        package var description: String { "\(dimension) \(name)" }
    }

    /// A figure for each day.
    package struct Chart: Sendable {
        package let title: String
        package let values: [Day: Double]
        /// Says a value with its unit.
        package let label: @Sendable (Double) -> String

        package init(title: String, values: [Day: Double], label: @escaping @Sendable (Double) -> String) {
            self.title = title
            self.values = values
            self.label = label
        }
    }
}
