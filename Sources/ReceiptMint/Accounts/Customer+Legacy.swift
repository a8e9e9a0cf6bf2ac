import Foundation
import ReceiptWire

/// The iOS 6 formats, and version 1 notifications.
extension Customer {
    private static let mostInNotification: Int = 100

    /// The purchase as an iOS 6 response has it.
    private var flatPurchase: JSON {
        var flat = purchase.latestEntry.overlaid(with: ["bid": account.bundleID, "bvrs": Account.appVersion])
        flat["expires_date_formatted"] = flat["expires_date"]
        flat["expires_date_formatted_pst"] = flat["expires_date_pst"]
        flat["expires_date"] = flat["expires_date_ms"]
        return flat.removing("expires_date_ms", "expires_date_pst")
    }

    /// An iOS 6 receipt, with its signature still to be filled in.
    package var transactionReceipt: JSON {
        let members = (flatPurchase.members ?? []).map {
            JSON.Member($0.key.replacingOccurrences(of: "_", with: "-"), $0.value)
        }
        return JSON(omittingNil: [
            "signature": "", "purchase-info": JSON.object(members), "environment": account.isSandbox ? "Sandbox" : nil,
            "pod": "100", "signing-status": "0",
        ])
    }

    package var flatResponse: JSON {
        (["status": 0, "receipt": flatPurchase] as JSON).overlaid(with: flatState)
    }

    /// What only the store knows, and adds to the answer for a subscription's iOS 6 receipt.
    package var flatState: JSON {
        guard let subscription, let latest = account.latestPurchase(of: subscription) else { return [:] }
        let current = Customer(account, purchase: latest)
        let renewal = account.pendingRenewal(of: subscription)
        let isActive = subscription.status == .active
        return JSON(omittingNil: [
            "status": isActive ? 0 : 21006, "auto_renew_status": subscription.autoRenews ? 1 : 0,
            "auto_renew_product_id": subscription.nextProduct.id, "expiration_intent": renewal["expiration_intent"],
            "is_in_billing_retry_period": renewal["is_in_billing_retry_period"],
            isActive ? "latest_receipt_info" : "latest_expired_receipt_info": current.flatPurchase,
            "latest_receipt": isActive ? current.transactionReceipt : nil,
        ])
    }

    /// It has the fields of every version, including those that Apple has since removed.
    package func notificationV1(type: String) -> JSON {
        let unified: JSON = ["status": 0, "environment": account.environment]
        let isOver = subscription?.isOver ?? false
        var notification = JSON(omittingNil: [
            "notification_type": type, "environment": account.isSandbox ? "Sandbox" : "PROD",
            "password": account.sharedSecret, "bid": account.bundleID, "bvrs": Account.appVersion,
            "original_transaction_id": purchase.originalID,
            "auto_renew_status": subscription.map { String($0.autoRenews) },
            "auto_renew_product_id": subscription?.nextProduct.id,
            "unified_receipt": unified.overlaid(with: account.latestState(limit: Self.mostInNotification)),
            isOver ? "latest_expired_receipt" : "latest_receipt": transactionReceipt,
            isOver ? "latest_expired_receipt_info" : "latest_receipt_info": flatPurchase,
        ])
        if let date = purchase.refundDate { notification.setDateTriple("cancellation_date", to: date) }
        if type == NotificationType.autoRenewal(isOn: true).legacyType {
            notification.setDateTriple("auto_renew_status_change_date", to: account.now)
        }
        return notification
    }
}
