import ReceiptWire

/// Google Play.
extension Customer {
    private var product: TestProduct { purchase.product }
    private var isSubscriber: Bool { subscription != nil }

    private var orderID: String {
        let digits = Array(String(purchase.originalID) + "00")
        return "GPA." + [0..<4, 4..<8, 8..<12, 12..<17].map { String(digits[$0]) }.joined(separator: "-")
    }

    private var latestOrderID: String {
        orderID + (account.purchases.count > 1 ? "..\(account.purchases.count - 2)" : "")
    }

    private var purchaseToken: String {
        var random = SeededRandom(seed: UInt64(purchase.originalID))
        return Base64.url.encode(random.bytes(60))
    }

    /// As the device gets it, before it is signed.
    package var playPurchase: JSON {
        JSON(omittingNil: [
            "orderId": orderID, "packageName": account.bundleID, "productId": product.id,
            "purchaseTime": purchase.originalDate.milliseconds,
            "purchaseState": 0, "purchaseToken": purchaseToken, "quantity": 1, "autoRenewing": subscription?.autoRenews,
            "acknowledged": false,
        ])
    }

    package var playProduct: JSON {
        JSON(omittingNil: [
            "kind": "androidpublisher#productPurchase", "purchaseTimeMillis": String(purchase.date.milliseconds),
            "purchaseState": 0,
            "consumptionState": 1, "developerPayload": "", "orderId": orderID, "productId": product.id,
            "purchaseType": account.isSandbox ? 0 : nil,
            "acknowledgementState": 1, "regionCode": "US",
        ])
    }

    package var playProductV2: JSON {
        let details: JSON = [
            "purchaseOptionId": "buy", "quantity": 1, "consumptionState": "CONSUMPTION_STATE_CONSUMED",
        ]
        return JSON(omittingNil: [
            "kind": "androidpublisher#productPurchaseV2",
            "productLineItem": [["productId": product.id, "productOfferDetails": details] as JSON],
            "purchaseStateContext": ["purchaseState": "PURCHASED"] as JSON,
            "testPurchaseContext": account.isSandbox ? ["fopType": "TEST"] as JSON : nil,
            "orderId": orderID, "regionCode": "US", "purchaseCompletionTime": purchase.date,
            "acknowledgementState": "ACKNOWLEDGEMENT_STATE_ACKNOWLEDGED",
        ])
    }

    package var playSubscription: JSON {
        JSON(omittingNil: [
            "kind": "androidpublisher#subscriptionPurchase",
            "startTimeMillis": String(purchase.originalDate.milliseconds),
            "expiryTimeMillis": String((purchase.expiry ?? account.now).milliseconds), "autoRenewing": true,
            "priceCurrencyCode": product.currency,
            "priceAmountMicros": String(product.price * 1000), "countryCode": "US", "developerPayload": "",
            "paymentState": 1,
            "orderId": latestOrderID, "purchaseType": account.isSandbox ? 0 : nil, "acknowledgementState": 1,
        ])
    }

    private var price: JSON {
        [
            "currencyCode": product.currency, "units": String(product.price / 1000),
            "nanos": product.price % 1000 * 1_000_000,
        ]
    }

    package var playSubscriptionV2: JSON {
        let item: JSON = [
            "productId": product.id, "expiryTime": purchase.expiry ?? account.now,
            "autoRenewingPlan": JSON(omittingNil: [
                "autoRenewEnabled": subscription?.autoRenews == false ? nil : true, "recurringPrice": price,
            ]),
            "offerDetails": ["basePlanId": "standard"] as JSON, "latestSuccessfulOrderId": latestOrderID,
        ]
        return JSON(omittingNil: [
            "kind": "androidpublisher#subscriptionPurchaseV2", "startTime": purchase.originalDate, "regionCode": "US",
            "subscriptionState": "SUBSCRIPTION_STATE_ACTIVE", "latestOrderId": latestOrderID,
            "testPurchase": account.isSandbox ? [:] as JSON : nil,
            "acknowledgementState": "ACKNOWLEDGEMENT_STATE_ACKNOWLEDGED", "lineItems": [item],
        ])
    }

    package var playVoidedPurchase: JSON {
        [
            "kind": "androidpublisher#voidedPurchase", "purchaseToken": purchaseToken,
            "purchaseTimeMillis": String(purchase.date.milliseconds),
            "voidedTimeMillis": String(account.now.milliseconds), "orderId": latestOrderID, "voidedSource": 0,
            "voidedReason": 1,
        ]
    }

    package var playOrder: JSON {
        let noTax: JSON = ["currencyCode": product.currency]
        var item: JSON = [
            "productId": product.id, "productTitle": product.id, "listingPrice": price, "total": price, "tax": noTax,
        ]
        if let expiry = purchase.expiry {
            item["subscriptionDetails"] = [
                "basePlanId": "standard", "offerPhase": "BASE", "servicePeriodStartTime": purchase.date,
                "servicePeriodEndTime": expiry,
            ]
        } else {
            item["oneTimePurchaseDetails"] = ["quantity": 1, "purchaseOptionId": "buy"]
        }
        return [
            "orderId": latestOrderID, "purchaseToken": purchaseToken, "state": "PROCESSED", "createTime": purchase.date,
            "lastEventTime": purchase.date, "buyerAddress": ["buyerCountry": "US"] as JSON, "total": price,
            "tax": noTax, "lineItems": [item],
            "orderHistory": ["processedEvent": ["eventTime": purchase.date] as JSON] as JSON,
        ]
    }

    /// The answer for a token that can no longer be looked up.
    static var playError: JSON {
        let message = "The purchase token is no longer valid."
        let cause: JSON = ["domain": "androidpublisher", "reason": "purchaseTokenNoLongerValid", "message": message]
        return ["error": ["code": 410, "message": message, "errors": [cause]] as JSON]
    }

    package var playNotification: JSON {
        let event = JSON(omittingNil: [
            "version": "1.0", "notificationType": !isSubscriber ? 1 : account.purchases.count > 1 ? 2 : 4,
            "purchaseToken": purchaseToken,
            isSubscriber ? "subscriptionId" : "sku": product.id,
        ])
        return [
            "version": "1.0", "packageName": account.bundleID, "eventTimeMillis": String(account.now.milliseconds),
            isSubscriber ? "subscriptionNotification" : "oneTimeProductNotification": event,
        ]
    }
}
