import ReceiptFindings
import ReceiptWire

/// One way in which a purchase can be wrong. Several may make up one finding.
enum Discrepancy: Int64, CaseIterable {
    case claimedByMany, claimedByTwo, deliveredAgain
    case arrivedAfterRefund, arrivedAfterNewerState
    case twoOriginalIDs, twoProducts, twoPurchaseDates, twoIDsForOnePeriod
    case unacknowledged
    case missingFromLedger, stillRevoked, paidAfterRevocation, refundMissing
    case endsEarlier, endsLater, outlivesReplacement, otherProduct, sandboxGranted

    /// Drift has two of these kinds too, so their subjects have a value that tells them apart.
    var subject: Finding.Subject {
        switch self {
        case .claimedByMany: Finding.Subject(.replayed, value: "by three or more accounts")
        case .claimedByTwo: Finding.Subject(.replayed, value: "by two accounts")
        case .deliveredAgain: Finding.Subject(.deliveryRepeated, value: "by notification id")
        case .arrivedAfterRefund, .arrivedAfterNewerState: Finding.Subject(.outOfOrder)
        case .twoOriginalIDs, .twoProducts, .twoPurchaseDates, .twoIDsForOnePeriod: Finding.Subject(.idConflict)
        case .unacknowledged: Finding.Subject(.unacknowledged)
        case .missingFromLedger, .stillRevoked, .paidAfterRevocation: Finding.Subject(.paidNotRecorded)
        case .refundMissing: Finding.Subject(.refundNotRecorded)
        case .endsEarlier, .endsLater, .outlivesReplacement: Finding.Subject(.expiryDiffers)
        case .otherProduct: Finding.Subject(.productDiffers)
        case .sandboxGranted: Finding.Subject(.sandboxGranted)
        }
    }

    func sentence(count: Int) -> String {
        let purchases = count.counting("purchase")
        return switch self {
        case .claimedByMany: "For \(purchases), three or more accounts have handed in the same one."
        case .claimedByTwo: "A second account has handed in \(purchases), as happens when a customer restores."
        case .deliveredAgain: "Notifications came more than once for \(purchases)."
        case .arrivedAfterRefund: "For \(purchases), an older notification came after the refund, and would undo it."
        case .arrivedAfterNewerState:
            "For \(purchases), an older notification came after a newer one, and would set its access back."
        case .twoOriginalIDs: "The records give two original ids for \(purchases)."
        case .twoProducts: "The records give two products for \(purchases)."
        case .twoPurchaseDates: "The records give two purchase dates for \(purchases)."
        case .twoIDsForOnePeriod:
            "The records give two transaction ids for \(purchases), so each would be counted twice."
        case .unacknowledged:
            "Near or after Google's deadline, nobody had acknowledged \(purchases). Google then refunds the customer."
        case .missingFromLedger: "The store took money for \(purchases) of which the ledger has nothing."
        case .stillRevoked: "The store reversed the refund of \(purchases) that the ledger still has as revoked."
        case .paidAfterRevocation: "The store took money for \(purchases) whose row was revoked before, and still is."
        case .refundMissing: "The store refunded or revoked \(purchases) that the ledger has not revoked."
        case .endsEarlier: "The ledger ends \(purchases) before the store does, so customers lose what they paid for."
        case .endsLater: "The ledger ends \(purchases) after the store does."
        case .outlivesReplacement: "The ledger still grants \(purchases) that a newer Play subscription has replaced."
        case .otherProduct: "The ledger has another product than the store for \(purchases)."
        case .sandboxGranted: "The ledger grants \(count.counting("test purchase")), for which nobody paid."
        }
    }
}
