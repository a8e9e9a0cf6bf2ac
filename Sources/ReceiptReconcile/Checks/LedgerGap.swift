import ReceiptWire

/// Why a purchase was not judged against the ledger.
enum LedgerGap: CaseIterable {
    case tooRecent, perhapsFree, freeWithoutOffer, perhapsUnpaid
    case ledgerIsAhead, revokedOnlyInLedger, withoutExpiry

    /// It follows the words "Could not judge".
    func sentence(count: Int) -> String {
        let reason =
            switch self {
            case .tooRecent: "that the ledger lacks: too recent to be on the books"
            case .perhapsFree: "that the ledger lacks: bought under an offer, which may have been free"
            case .freeWithoutOffer: "that the ledger lacks: the price is 0, although there was no offer"
            case .perhapsUnpaid: "that the ledger lacks: known only from a renewal that was failing"
            case .ledgerIsAhead:
                "that the ledger ends later: a renewal or a grace period may be missing from the records"
            case .revokedOnlyInLedger: "that the ledger has revoked: the records hold no refund"
            case .withoutExpiry: "for which the ledger has no expiry"
            }
        return "\(count.counting("purchase")) \(reason)"
    }
}
