import ReceiptFindings
import ReceiptWire

/// Which purchases a ledger is meant to have. That only shows once all of them have been looked up.
///
/// A ledger may keep only subscriptions, only one store, or only recent months. What it lacks beyond that is no finding.
struct LedgerCoverage {
    /// Purchases that a ledger has either as a rule, or not at all.
    struct Part: Hashable {
        let store: String
        let isSubscription: Bool
        /// False for a Play purchase that is known only by its token.
        let hasID: Bool
        let isOlderThanRecords: Bool

        init(of purchase: Purchase, isOlderThanRecords: Bool) {
            store = purchase.store
            isSubscription = purchase.isSubscription
            hasID = purchase.id != nil
            self.isOlderThanRecords = isOlderThanRecords
        }

        var key: String { "\(store) \(isSubscription) \(hasID) \(isOlderThanRecords)" }
    }

    /// With fewer purchases, a part's having no match says nothing.
    static let leastSample: Int = 10
    private static let hardlyAny: Double = 0.1
    static let nearlyAll: Double = 0.9

    /// How many purchases of each part the ledger has.
    private var matches: [Part: Share] = [:]
    private var storesWithRowsForPayments: Set<String> = []

    mutating func note(_ part: Part, isInLedger: Bool) {
        matches[part] = matches[part, default: .zero] + Share(isInLedger ? 1 : 0, of: 1)
    }

    mutating func noteRowForPayment(of store: String) { storesWithRowsForPayments.insert(store) }

    private func share(where isIncluded: (Part) -> Bool) -> Share {
        matches.filter { isIncluded($0.key) }.values.reduce(.zero, +)
    }

    /// The purchases of the same sort, and only the recent ones if they are enough.
    private func sample(ofSortOf part: Part) -> Share {
        let alike = { (other: Part) in
            (other.store, other.isSubscription, other.hasID) == (part.store, part.isSubscription, part.hasID)
        }
        let recent = share { alike($0) && !$0.isOlderThanRecords }
        return recent.trials >= Self.leastSample ? recent : share(where: alike)
    }

    private func hasSome(_ sample: Share) -> Bool { sample.hits > 0 && sample.rate >= Self.hardlyAny }

    /// Whether it has the purchases of this sort at all, of whatever age.
    private func keepsSort(of part: Part) -> Bool {
        let sample = sample(ofSortOf: part)
        let isTooFewToTell =
            sample.trials < Self.leastSample && part.hasID && storesWithRowsForPayments.contains(part.store)
        return isTooFewToTell || hasSome(sample)
    }

    /// A purchase may be among the records twice, by its order and by its token, with nothing to link the two.
    private func isCountedByOrder(_ part: Part) -> Bool {
        !part.hasID
            && matches.keys.contains {
                $0.hasID && $0.store == part.store && $0.isSubscription == part.isSubscription && keepsSort(of: $0)
            }
    }

    private func covers(_ part: Part) -> Bool {
        keepsSort(of: part) && !isCountedByOrder(part)
            && (!part.isOlderThanRecords || share { $0.isOlderThanRecords && keepsSort(of: $0) }.rate >= Self.nearlyAll)
    }

    var partsLeftOut: [Part] { matches.keys.filter { !covers($0) } }

    /// Nil unless hardly any key matches.
    var problem: String? {
        let all = share { _ in true }
        guard all.trials > 0, !matches.keys.contains(where: { hasSome(sample(ofSortOf: $0)) }) else { return nil }
        return "the ledger has \(all.hits.grouped) of the records' \(all.trials.counting("purchase")); "
            + "check that its keys are the store's ids, and that it is of the same app and time"
    }

    /// Each follows the words "Could not judge".
    var gaps: [String] {
        var counts: [String: Int] = [:]
        for part in partsLeftOut where !isCountedByOrder(part) {
            counts[reason(forLeavingOut: part), default: 0] += matches[part]?.misses ?? 0
        }
        return counts.filter { $0.value > 0 }.map { "\($1.counting("purchase")) that the ledger lacks: \($0)" }.sorted()
    }

    private func reason(forLeavingOut part: Part) -> String {
        guard !keepsSort(of: part) else {
            return "older than the records, and the ledger may not reach so far back"
        }
        guard part.hasID else { return "the records have only their Play tokens, and the ledger hardly any of those" }
        let advice = part.store == Statement.google ? "; if its keys are tokens, give --token-column" : ""
        return
            "it has hardly any \(part.isSubscription ? "subscription" : "one-time purchase") of the store \(part.store)\(advice)"
    }
}
