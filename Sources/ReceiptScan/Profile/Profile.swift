import ReceiptFormats
import ReceiptTrust
import ReceiptWire

/// Counts of what a set of records looked like. It holds no customer data.
///
/// Merging is associative and commutative, so threads, days and machines all add up the same way.
package struct Profile: Equatable, Sendable {
    package internal(set) var cells: [CellKey: Cell] = [:]

    package init() {}

    package init(cells: [CellKey: Cell]) { self.cells = cells }

    package var recordCount: Int { cells.values.reduce(0) { $0 + $1.records } }

    package mutating func merge(_ other: Profile) {
        guard !cells.isEmpty else { return cells = other.cells }
        cells.merge(other.cells) { own, more in
            var sum = own
            sum.merge(more)
            return sum
        }
    }

    /// The sum of `profiles`, within bounds.
    package init(merging profiles: some Sequence<Profile>) {
        for profile in profiles { merge(profile) }
        enforceBounds()
    }
}

/// What the records of one cell have in common.
package struct CellKey: Hashable, Sendable {
    /// What gave a record its day.
    package enum Clock: String, Sendable, JSONConvertible {
        case arrival, partition, signing
        /// `--day`.
        case given
    }

    package var day: Day?
    package var clock: Clock?
    /// Signed more than 30 days before it arrived, and so no evidence of what the store does today.
    package var isStale: Bool = false
    package var app: String?
    /// Of an app other than those of `--app`.
    package var isForeign: Bool = false
    package var family: String?
    package var environment: String?
    package var signature: Signature.State?
    package var segment: String?
    /// What sort of record it is within its family: a notification type, a status, a product type.
    package var stratum: String?
    /// Whether it holds a subscription, only other purchases, or none. Many fields come and go with this.
    package var holding: Holding?

    package enum Holding: String, Sendable, JSONConvertible {
        case subscription
        case oneTime = "one-time"
    }

    /// Whether these records may teach us anything about the store.
    package var isBelievable: Bool { family != nil && !isForeign && signature?.isBelievable == true }

    /// Whether they are forged, untrusted or of another app. Unreadable records are neither this nor believable.
    package var isDiscredited: Bool { isForeign || signature?.isBelievable == false }

    /// Records that name no environment, such as Play's purchases and error bodies, count as production's.
    package var isProduction: Bool { environment == nil || environment == "production" }
}

/// The counts of one cell. Each counts a record once, however often the record shows the thing counted.
package struct Cell: Equatable, Sendable {
    package var verdicts: [Verdict: Int] = [:]
    package var versions: [String: Int] = [:]
    package var shapes: [Shape: Tally] = [:]
    package var traits: [Trait: Tally] = [:]
    package var signers: [Signing: Tally] = [:]
    package var products: [String: ProductTally] = [:]
    package var issues: [Issue: IssueTally] = [:]
    /// How much was left out of each bounded set. One that overflowed proves nothing new or absent.
    package var overflow: [Bound: Int] = [:]
    package var largestRecord: Int = 0

    package init() {}

    package var records: Int { verdicts.values.reduce(0, +) }

    package mutating func merge(_ other: Cell) {
        verdicts.merge(other.verdicts, uniquingKeysWith: +)
        versions.merge(other.versions, uniquingKeysWith: +)
        shapes.merge(other.shapes, uniquingKeysWith: +)
        traits.merge(other.traits, uniquingKeysWith: +)
        signers.merge(other.signers, uniquingKeysWith: +)
        products.merge(other.products, uniquingKeysWith: +)
        issues.merge(other.issues, uniquingKeysWith: +)
        overflow.merge(other.overflow, uniquingKeysWith: +)
        largestRecord = max(largestRecord, other.largestRecord)
    }
}
