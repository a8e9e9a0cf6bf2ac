import ReceiptWire

extension Customer {
    private var appTransactionID: String { String(original.id + 704_000_000_000_000_000) }

    package var transaction: JSON {
        JSON(omittingNil: [
            "transactionId": String(latest.id), "originalTransactionId": String(original.id),
            "webOrderLineItemId": ifSubscriber(String(latest.webOrderLineItemID)), "bundleId": Self.bundleID,
            "productId": product.id,
            "subscriptionGroupIdentifier": ifSubscriber(Self.subscriptionGroup),
            "purchaseDate": latest.date.milliseconds,
            "originalPurchaseDate": original.date.milliseconds, "expiresDate": latest.expiry?.milliseconds,
            "quantity": 1,
            "type": isSubscriber ? "Auto-Renewable Subscription" : "Consumable", "inAppOwnershipType": "PURCHASED",
            "signedDate": now.milliseconds, "environment": environment,
            "transactionReason": purchases.count > 1 ? "RENEWAL" : "PURCHASE",
            "storefront": "USA", "storefrontId": "143441", "price": product.price, "currency": "USD",
            "appTransactionId": appTransactionID,
        ])
    }

    package var renewalInfo: JSON {
        JSON(omittingNil: [
            "originalTransactionId": String(original.id), "autoRenewProductId": product.id, "productId": product.id,
            "autoRenewStatus": 1, "renewalPrice": product.price, "currency": "USD", "signedDate": now.milliseconds,
            "environment": environment, "recentSubscriptionStartDate": original.date.milliseconds,
            "renewalDate": latest.expiry?.milliseconds, "appTransactionId": appTransactionID,
        ])
    }

    package var appTransaction: JSON {
        [
            "receiptType": environment, "appAppleId": Self.appID, "bundleId": Self.bundleID,
            "applicationVersion": "412",
            "originalApplicationVersion": "388", "originalPurchaseDate": original.date.milliseconds,
            "receiptCreationDate": now.milliseconds, "appTransactionId": appTransactionID, "originalPlatform": "iOS",
        ]
    }

    /// A version 2 notification, with its inner documents still to be signed.
    package func notification(type: String? = nil) -> JSON {
        var random = SeededRandom(seed: seed)
        let usual = !isSubscriber ? "ONE_TIME_CHARGE" : purchases.count > 1 ? "DID_RENEW" : "SUBSCRIBED"
        let data = JSON(omittingNil: [
            "appAppleId": isSandbox ? nil : Self.appID, "bundleId": Self.bundleID, "bundleVersion": "412",
            "environment": environment,
            "signedTransactionInfo": transaction, "signedRenewalInfo": ifSubscriber(renewalInfo),
            "status": ifSubscriber(1),
        ])
        return JSON(omittingNil: [
            "notificationType": type ?? usual, "subtype": type ?? usual == "SUBSCRIBED" ? "INITIAL_BUY" : nil,
            "notificationUUID": random.uuid(), "data": data, "version": "2.0", "signedDate": now.milliseconds,
        ])
    }
}
