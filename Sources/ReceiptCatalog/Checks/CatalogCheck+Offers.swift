import ReceiptFindings
import ReceiptWire

/// Whether trials and discounts are what the server promises, and what they were.
extension CatalogCheck {
    mutating func compareTrial(of wanted: Product, with listings: [Product]) {
        guard let trial = wanted.promisedTrial(on: today) else { return }
        // Only a subscription can have a trial, so there is nothing to check.
        if case .none = trial, listings.allSatisfy({ $0.type?.mayBe(.autoRenewable) == false }) { return }
        compare("free trial", .offerDiffers, trial.description, of: wanted, with: listings) { [today] listing in
            listing.judge(trial, on: today)
        }
    }

    /// `day` is that on which the earlier offers were read.
    mutating func checkOffers(of product: Product, since old: Product, of day: Day) {
        for kind in Offer.Kind.allCases {
            guard let before = old.offers(kind, on: day), let now = product.offers(kind, on: today) else { continue }
            for id in Set((before + now).map(\.id)) {
                checkOffer(
                    named: [kind.title, id].compactMap(\.self).joined(separator: " "), of: product,
                    was: before.filter { $0.id == id }, now: now.filter { $0.id == id })
            }
        }
    }

    /// Apple's introductory offer is several where its terms differ between territories.
    private mutating func checkOffer(named name: String, of product: Product, was: [Offer], now: [Offer]) {
        func report(_ severity: Severity, aspect: String, _ change: String) {
            add(
                .productChanged, severity, on: product, aspect: "\(name) \(aspect)",
                "Since the previous snapshot, the \(name) of \(product.name) \(change).")
        }
        guard was.hasAllTerms(of: now), now.hasAllTerms(of: was) else {
            // A new offer that customers only get if the app or Apple picks them breaks no promise.
            let isNewAndOptional = was.isEmpty && now.allSatisfy { $0.kind != .introductory }
            return report(
                isNewAndOptional ? .info : .warning, aspect: "\(was.terms) / \(now.terms)",
                "went from \(was.terms) to \(now.terms)")
        }
        for old in was {
            let kept = now.filter(old.hasSameTerms).allMapped(\.territories)?.joined()
            guard let kept, let lost = old.territories?.subtracting(kept).nonEmpty else { continue }
            report(.warning, aspect: "ended in \(lost.firstFive)", "is no longer \(old.terms) in \(lost.firstFive)")
        }
    }
}

extension [Offer] {
    fileprivate var terms: String { Set(map(\.terms)).sorted().nonEmpty?.listed("or") ?? "none" }

    fileprivate func hasAllTerms(of others: [Offer]) -> Bool { others.allSatisfy { contains(where: $0.hasSameTerms) } }
}

extension Product {
    fileprivate func offers(_ kind: Offer.Kind, on day: Day) -> [Offer]? {
        offers[kind]?.filter { $0.isRunning(on: day) }
    }

    /// A store's file that stands on the server's side promises its own trial.
    fileprivate func promisedTrial(on day: Day) -> Trial? {
        trial ?? offers(.introductory, on: day).map { $0.compactMap(\.freeLength).first.map(Trial.lasting) ?? .none }
    }

    /// Nil if the offers are not known.
    fileprivate func judge(_ trial: Trial, on day: Day) -> (agrees: Bool, says: String)? {
        guard let lengths = offers(.introductory, on: day)?.compactMap(\.freeLength) else { return nil }
        // On Google Play, the app itself may decide who is new.
        let chosenByApp = store == .google ? offers(.promotional, on: day)?.compactMap(\.freeLength) ?? [] : []
        let agrees =
            switch trial {
            case .none: lengths.isEmpty
            case .ofAnyLength: !(lengths + chosenByApp).isEmpty
            case .lasting(let wanted): (lengths + chosenByApp).contains(where: wanted.isSame)
            }
        return (agrees, Set(lengths.map(\.description)).sorted().nonEmpty?.listed("or") ?? Trial.none.description)
    }
}
