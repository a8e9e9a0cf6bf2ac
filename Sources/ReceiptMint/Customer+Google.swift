import ReceiptWire

extension Customer {
    private var orderID: String {
        let digits = Array(String(original.id) + "00")
        return "GPA." + [0..<4, 4..<8, 8..<12, 12..<17].map { String(digits[$0]) }.joined(separator: "-")
    }

    private var latestOrderID: String { orderID + (purchases.count > 1 ? "..\(purchases.count - 2)" : "") }

    private var purchaseToken: String {
        var random = SeededRandom(seed: UInt64(original.id))
        return Base64.url.encode(random.bytes(60))
    }

    /// As the device gets it, before it is signed.
    package var playPurchase: JSON {
        JSON(omittingNil: [
            "orderId": orderID, "packageName": Self.bundleID, "productId": product.id,
            "purchaseTime": original.date.milliseconds,
            "purchaseState": 0, "purchaseToken": purchaseToken, "quantity": 1, "autoRenewing": ifSubscriber(true),
            "acknowledged": false,
        ])
    }

    package var playProduct: JSON {
        JSON(omittingNil: [
            "kind": "androidpublisher#productPurchase", "purchaseTimeMillis": String(latest.date.milliseconds),
            "purchaseState": 0,
            "consumptionState": 1, "developerPayload": "", "orderId": orderID, "productId": product.id,
            "purchaseType": isSandbox ? 0 : nil,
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
            "testPurchaseContext": isSandbox ? ["fopType": "TEST"] as JSON : nil,
            "orderId": orderID, "regionCode": "US", "purchaseCompletionTime": latest.date,
            "acknowledgementState": "ACKNOWLEDGEMENT_STATE_ACKNOWLEDGED",
        ])
    }

    package var playSubscription: JSON {
        JSON(omittingNil: [
            "kind": "androidpublisher#subscriptionPurchase", "startTimeMillis": String(original.date.milliseconds),
            "expiryTimeMillis": String((latest.expiry ?? now).milliseconds), "autoRenewing": true,
            "priceCurrencyCode": "USD",
            "priceAmountMicros": String(product.price * 1000), "countryCode": "US", "developerPayload": "",
            "paymentState": 1,
            "orderId": latestOrderID, "purchaseType": isSandbox ? 0 : nil, "acknowledgementState": 1,
        ])
    }

    package var playSubscriptionV2: JSON {
        let price: JSON = [
            "currencyCode": "USD", "units": String(product.price / 1000), "nanos": product.price % 1000 * 1_000_000,
        ]
        let item: JSON = [
            "productId": product.id, "expiryTime": latest.expiry ?? now,
            "autoRenewingPlan": ["autoRenewEnabled": true, "recurringPrice": price] as JSON,
            "offerDetails": ["basePlanId": "standard"] as JSON, "latestSuccessfulOrderId": latestOrderID,
        ]
        return JSON(omittingNil: [
            "kind": "androidpublisher#subscriptionPurchaseV2", "startTime": original.date, "regionCode": "US",
            "subscriptionState": "SUBSCRIPTION_STATE_ACTIVE", "latestOrderId": latestOrderID,
            "testPurchase": isSandbox ? [:] as JSON : nil,
            "acknowledgementState": "ACKNOWLEDGEMENT_STATE_ACKNOWLEDGED", "lineItems": [item],
        ])
    }

    package var playVoidedPurchase: JSON {
        [
            "kind": "androidpublisher#voidedPurchase", "purchaseToken": purchaseToken,
            "purchaseTimeMillis": String(latest.date.milliseconds),
            "voidedTimeMillis": String(now.milliseconds), "orderId": latestOrderID, "voidedSource": 0,
            "voidedReason": 1,
        ]
    }

    package var playNotification: JSON {
        let event = JSON(omittingNil: [
            "version": "1.0", "notificationType": !isSubscriber ? 1 : purchases.count > 1 ? 2 : 4,
            "purchaseToken": purchaseToken,
            isSubscriber ? "subscriptionId" : "sku": product.id,
        ])
        return [
            "version": "1.0", "packageName": Self.bundleID, "eventTimeMillis": String(now.milliseconds),
            isSubscriber ? "subscriptionNotification" : "oneTimeProductNotification": event,
        ]
    }
}
