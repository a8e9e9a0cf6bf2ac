import ReceiptFormats
import ReceiptSchemas
import ReceiptWire

/// The rules that are in force, ready to check records.
package struct RuleBook: Sendable {
    let schemas: SchemaSet
    /// By the family's number.
    private let byFamily: [RuleSet]
    private let ofProduction: RuleSet = RuleSet { $0.scope.environments.contains(.production) }
    private let ofSandbox: RuleSet = RuleSet { $0.scope.environments.contains(.sandbox) }
    private let ofXcode: RuleSet = RuleSet { $0.scope.environments.contains(.xcode) }
    /// From this day on, every rule holds.
    private let lastStart: Day? = Rules.infos.compactMap(\.scope.since).max()

    /// The ids of the rules that are switched off.
    package let skipped: Set<String>

    package init(schemas: SchemaSet, skipping skipped: Set<String> = []) {
        self.schemas = schemas
        self.skipped = skipped
        byFamily = schemas.sources.map { family in RuleSet { $0.scope.includes(family) && !skipped.contains($0.id) } }
    }

    package func results(for receipt: Receipt) -> RuleResults {
        var walk = RuleWalk(book: self)
        withExtendedLifetime(receipt) { _ = walk.check(receipt, environment: .production) }
        return walk.results
    }

    func rules(for document: Receipt, in environment: StoreEnvironment) -> RuleSet {
        let ofEnvironment =
            switch environment {
            case .production: ofProduction
            case .sandbox: ofSandbox
            case .xcode: ofXcode
            }
        let rules = byFamily[document.family.number].intersection(ofEnvironment)
        // Formats of iOS 6 do not say when they were made, but none is older than its latest purchase.
        let time = document.time ?? document.classification.purchases.lazy.compactMap(\.date).max()
        guard let day = time?.day, let lastStart, day < lastStart else { return rules }
        return rules.subtracting(RuleSet { $0.scope.since.map { day < $0 } == true })
    }
}
