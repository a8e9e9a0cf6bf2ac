import ReceiptWire

/// StoreKit 2 and the Server API. Documents inside others are plain objects until they are sealed.
extension Account {
    package var appTransactionID: String { String(firstID + 704_000_000_000_000_000) }

    /// What a notification or a response says about whose it is.
    var heading: JSON {
        JSON(omittingNil: [
            "appAppleId": isSandbox ? nil : appleID, "bundleId": bundleID, "environment": environment,
        ])
    }

    package func transaction(of purchase: Purchase) -> JSON {
        let product = purchase.product
        let trial = purchase.trial
        let refundDate = purchase.refundDate
        return JSON(omittingNil: [
            "transactionId": String(purchase.id), "originalTransactionId": String(purchase.originalID),
            "webOrderLineItemId": purchase.webOrderLineItemID.map { String($0) }, "bundleId": bundleID,
            "productId": product.id, "subscriptionGroupIdentifier": product.group,
            "purchaseDate": purchase.date.milliseconds, "originalPurchaseDate": purchase.originalDate.milliseconds,
            "expiresDate": purchase.expiry?.milliseconds, "quantity": 1, "type": product.kind.rawValue,
            "appAccountToken": purchase.appAccountToken, "inAppOwnershipType": purchase.ownership,
            "signedDate": now.milliseconds, "environment": environment,
            "transactionReason": purchase.isRenewal ? "RENEWAL" : "PURCHASE", "storefront": "USA",
            "storefrontId": "143441", "price": trial == nil ? product.price : 0, "currency": product.currency,
            "appTransactionId": appTransactionID, "isUpgraded": purchase.isUpgraded ? true : nil,
            "offerType": trial.map { _ in 1 }, "offerDiscountType": trial.map { _ in "FREE_TRIAL" },
            "offerPeriod": trial, "revocationDate": refundDate?.milliseconds,
            "revocationReason": refundDate.map { _ in 0 },
            "revocationType": refundDate.map { _ in purchase.isFamilyShared ? "FAMILY_REVOKE" : "REFUND_FULL" },
            "revocationPercentage": refundDate.map { _ in 100_000 },
        ])
    }

    package func renewalInfo(of subscription: Subscription) -> JSON {
        let latest = latestPurchase(of: subscription)
        let next = subscription.nextProduct
        return JSON(omittingNil: [
            "originalTransactionId": String(subscription.originalID), "autoRenewProductId": next.id,
            "productId": latest?.product.id, "autoRenewStatus": subscription.autoRenews ? 1 : 0,
            "renewalPrice": subscription.autoRenews ? next.price : nil,
            "currency": subscription.autoRenews ? next.currency : nil, "signedDate": now.milliseconds,
            "environment": environment, "recentSubscriptionStartDate": subscription.started.milliseconds,
            "renewalDate": latest?.expiry?.milliseconds, "appTransactionId": appTransactionID,
            "expirationIntent": subscription.expirationIntent?.rawValue,
            "isInBillingRetryPeriod": subscription.expirationIntent.map { _ in subscription.isRetrying },
            "gracePeriodExpiresDate": subscription.graceEnd?.milliseconds,
            "priceIncreaseStatus": subscription.acceptsPriceIncrease.map { $0 ? 1 : 0 },
            "appAccountToken": latest?.appAccountToken,
        ])
    }

    package var appTransaction: JSON {
        JSON(omittingNil: [
            "receiptType": environment, "appAppleId": isSandbox ? nil : appleID, "bundleId": bundleID,
            "applicationVersion": Self.appVersion, "originalApplicationVersion": Self.firstAppVersion,
            "originalPurchaseDate": opened.milliseconds, "receiptCreationDate": now.milliseconds,
            "appTransactionId": appTransactionID, "originalPlatform": "iOS",
        ])
    }

    /// One page of Get Transaction History.
    package func history(of page: [Purchase], revision: String, hasMore: Bool) -> JSON {
        heading.overlaid(with: ["revision": revision, "hasMore": hasMore, "signedTransactions": page.map(transaction)])
    }

    /// Get All Subscription Statuses.
    package func statuses(of subscriptions: [Subscription]) -> JSON {
        let groups = subscriptions.map { subscription in
            let last = JSON(omittingNil: [
                "originalTransactionId": String(subscription.originalID), "status": subscription.status.rawValue,
                "signedTransactionInfo": latestPurchase(of: subscription).map(transaction),
                "signedRenewalInfo": renewalInfo(of: subscription),
            ])
            return JSON(omittingNil: [
                "subscriptionGroupIdentifier": subscription.nextProduct.group, "lastTransactions": [last],
            ])
        }
        return heading.overlaid(with: ["data": groups])
    }
}

extension Customer {
    package var transaction: JSON { account.transaction(of: purchase) }

    /// Nil for what does not renew.
    package var renewalInfo: JSON? { subscription.map(account.renewalInfo) }
}
