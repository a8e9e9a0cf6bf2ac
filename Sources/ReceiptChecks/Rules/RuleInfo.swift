import ReceiptSchemas
import ReceiptWire

/// All that is said of a rule, in findings and by `rules show`.
package struct RuleInfo: Sendable {
    package enum Strength: String, Sendable {
        /// All genuine data keeps it, so one breach is a finding.
        case firm
        /// It has exceptions, so its breaches are only counted.
        case loose
    }

    /// The documents for which a rule holds.
    package struct Scope: Sendable {
        enum Families: Sendable {
            case all
            case ofStore(String)
            case notOfStore(String)
            case named(String)
        }

        var families: Families = .all
        var environments: [StoreEnvironment] = StoreEnvironment.allCases
        /// It is compared with the day on which a document was made, and never with today.
        var since: Day?

        static let apple: Scope = Scope(families: .ofStore("apple"))
        static let google: Scope = Scope(families: .ofStore("google"))

        static func except(store: String) -> Scope { Scope(families: .notOfStore(store)) }
        static func only(family: String) -> Scope { Scope(families: .named(family)) }

        func only(in environments: StoreEnvironment...) -> Scope {
            Scope(families: families, environments: environments, since: since)
        }

        func since(year: Int) -> Scope {
            Scope(families: families, environments: environments, since: Day(year: year, month: 1, day: 1))
        }

        func includes(_ family: FamilySource) -> Bool {
            switch families {
            case .all: true
            case .ofStore(let store): family.store == store
            case .notOfStore(let store): family.store != store
            case .named(let name): family.name == name
            }
        }

        package var familiesInWords: String {
            switch families {
            case .all: "any that has the fields"
            case .ofStore(let store): "any of \(store.capitalized)'s that has the fields"
            case .notOfStore(let store): "any that has the fields, except \(store.capitalized)'s"
            case .named(let name): name
            }
        }

        package var environmentsInWords: String {
            environments.count == StoreEnvironment.allCases.count ? "all" : environments.map(\.rawValue).listed("and")
        }

        package var datesInWords: String { since.map { "documents made since \($0)" } ?? "all" }
    }

    /// A record that `mint` can make. The examples are also the rule's tests.
    package struct Example: Sendable {
        /// The day on which all examples are minted.
        package static let day: String = "2026-11-20"

        package let summary: String
        /// The family and the edits, as a shell takes them.
        package let mint: String

        init(_ summary: String, mint: String) {
            self.summary = summary
            self.mint = mint
        }

        package var command: String { "receiptwatch mint \(mint) --now \(Self.day) --root test-root" }
    }

    /// It is the `value` of findings, and stands in users' files, so it never changes.
    package let id: String
    package let strength: Strength
    /// What holds.
    package let statement: String
    /// What is contradictory when it does not hold.
    package let breach: String
    /// What a server would get wrong.
    package let consequence: String
    /// How we know. Counts are of the sample that `docs/rules.md` describes.
    package let source: String
    package var tolerance: String = "None."
    package var scope: Scope = Scope()
    package let keptBy: [Example]
    package let brokenBy: [Example]
}
