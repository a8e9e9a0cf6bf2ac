import ReceiptWire

/// RevenueCat, Amazon and Huawei.
extension Customer {
    private var userID: String { "user-\(account.seed)" }
    private var isRefunded: Bool { purchase.refundDate != nil }

    private var eventID: String {
        var random = SeededRandom(seed: UInt64(purchase.id) &+ UInt64(truncatingIfNeeded: account.now.milliseconds))
        return random.uuid()
    }

    /// About the same purchase in the App Store as `transaction`.
    package var revenueCatWebhook: JSON {
        let sale = subscription == nil ? "NON_RENEWING_PURCHASE" : purchase.isRenewal ? "RENEWAL" : "INITIAL_PURCHASE"
        let event = JSON(omittingNil: [
            "id": eventID, "type": isRefunded ? "CANCELLATION" : sale, "event_timestamp_ms": account.now.milliseconds,
            "app_id": "app0000000001", "app_user_id": userID, "original_app_user_id": userID, "aliases": [userID],
            "store": "APP_STORE", "environment": account.isSandbox ? "SANDBOX" : "PRODUCTION",
            "product_id": purchase.product.id, "transaction_id": String(purchase.id),
            "original_transaction_id": String(purchase.originalID), "period_type": "NORMAL",
            "purchased_at_ms": purchase.date.milliseconds, "expiration_at_ms": (purchase.expiry?.milliseconds).orNull,
            "price_in_purchased_currency": Double(purchase.product.price) / (isRefunded ? -1000 : 1000),
            "currency": purchase.product.currency, "country_code": "US", "is_family_share": false,
            "cancel_reason": isRefunded ? "CUSTOMER_SUPPORT" : nil, "subscriber_attributes": JSON.object([]),
        ])
        return ["api_version": "1.0", "event": event]
    }

    package var amazonNotification: JSON {
        let subject =
            subscription != nil ? "SUBSCRIPTION" : purchase.product.kind == .consumable ? "CONSUMABLE" : "ENTITLEMENT"
        let event = isRefunded ? "CANCELLED" : purchase.isRenewal ? "RENEWED" : "PURCHASED"
        return [
            "appPackageName": account.bundleID, "notificationType": subject + "_" + event, "appUserId": userID,
            "receiptId": "\(purchase.originalID):3:11", "relatedReceipts": JSON.object([]),
            "timestamp": account.now.milliseconds, "betaProductTransaction": account.isSandbox,
        ]
    }

    var amazonConfirmation: JSON {
        [
            "Type": "SubscriptionConfirmation", "MessageId": eventID, "Token": "example", "TopicArn": Mint.amazonTopic,
            "Message": "Confirm the subscription.", "SubscribeURL": "https://sns.example/confirm",
            "Timestamp": account.now,
        ]
    }

    /// Before it is signed.
    package var huaweiPurchase: JSON {
        let isSubscriber = subscription != nil
        return JSON(omittingNil: [
            "autoRenewing": subscription?.autoRenews ?? false, "orderId": "\(purchase.id).1",
            "packageName": account.bundleID, "applicationId": 100_000_001,
            "kind": isSubscriber ? 2 : purchase.product.kind == .consumable ? 0 : 1, "productId": purchase.product.id,
            "purchaseTime": purchase.date.milliseconds, "purchaseState": isRefunded ? 2 : 0,
            "purchaseToken": "\(purchase.originalID).2", "purchaseType": account.isSandbox ? 0 : nil,
            "currency": purchase.product.currency, "price": purchase.product.price / 10, "country": "US",
            "subscriptionId": isSubscriber ? "\(purchase.originalID).3" : nil,
            "expirationDate": purchase.expiry?.milliseconds, "cancelTime": purchase.refundDate?.milliseconds,
        ])
    }
}
