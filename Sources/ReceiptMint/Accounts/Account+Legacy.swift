import ReceiptWire

/// The PKCS#7 receipt, and what verifyReceipt says of it.
extension Account {
    private var receiptType: String { isSandbox ? "ProductionSandbox" : "Production" }
    private var adamID: Int { isSandbox ? 0 : appleID }
    private var downloadID: Int { isSandbox ? 0 : firstID + 500_000_000_000_000_000 }
    private var onDevice: [Purchase] { lastingPurchases.filter(\.isOnDevice).inReceiptOrder }

    /// The attributes of the device's receipt, named as in the schema.
    package var receiptAttributes: JSON { receiptAttributes(listing: onDevice) }

    private func receiptAttributes(listing purchases: [Purchase]) -> JSON {
        var random = SeededRandom(seed: ~seed)
        return [
            "receipt_type": receiptType, "adam_id": adamID, "bundle_id": bundleID,
            "application_version": Self.appVersion, "4": opaqueValue, "5": Hex.encode(random.bytes(20)),
            "6": Hex.encode(random.bytes(64)), "7": Hex.encode(random.bytes(48)), "8": isSandbox ? "" : now.toTheSecond,
            "9": 0x5033_3035, "10": "4+", "11": 0, "receipt_creation_date": now.toTheSecond, "13": 180_602, "14": 300,
            "download_id": downloadID, "version_external_identifier": 0, "in_app": purchases.map(\.attributes),
            "original_purchase_date": opened.toTheSecond, "original_application_version": Self.firstAppVersion,
            "20": "", "25": 3,
        ]
    }

    /// The answer for the device's receipt, without the bulk of `latest_receipt`.
    package var verifyResponse: JSON {
        var receipt: JSON = [
            "receipt_type": receiptType, "adam_id": adamID, "app_item_id": adamID, "bundle_id": bundleID,
            "application_version": Self.appVersion, "download_id": downloadID, "version_external_identifier": 0,
        ]
        receipt.setDateTriple("receipt_creation_date", to: now)
        receipt.setDateTriple("request_date", to: now)
        receipt.setDateTriple("original_purchase_date", to: opened)
        receipt["original_application_version"] = Self.firstAppVersion.json
        receipt["in_app"] = onDevice.map(\.entry).json
        let response: JSON = ["environment": environment, "receipt": receipt, "status": 0]
        return subscriptions.isEmpty ? response : response.overlaid(with: latestState().removing("latest_receipt"))
    }

    /// What only the store knows, and adds to the answer for any of a subscriber's receipts.
    package func latestState(excludingOld: Bool = false, limit: Int = .max) -> JSON {
        let recent = Array(lastingPurchases.prefix(limit))
        let listed = excludingOld ? subscriptions.compactMap(latestPurchase) : recent
        return JSON(omittingNil: [
            "latest_receipt_info": listed.map(\.latestEntry),
            "latest_receipt": receiptAttributes(listing: recent.inReceiptOrder),
            "pending_renewal_info": subscriptions.map(pendingRenewal).nonEmpty,
        ])
    }

    func pendingRenewal(of subscription: Subscription) -> JSON {
        var renewal = JSON(omittingNil: [
            "expiration_intent": subscription.expirationIntent.map { String($0.rawValue) },
            "auto_renew_product_id": subscription.nextProduct.id,
            "is_in_billing_retry_period": subscription.expirationIntent.map { _ in subscription.isRetrying ? "1" : "0"
            },
            "product_id": latestPurchase(of: subscription)?.product.id,
            "original_transaction_id": String(subscription.originalID),
            "auto_renew_status": subscription.autoRenews ? "1" : "0",
        ])
        if let end = subscription.graceEnd { renewal.setDateTriple("grace_period_expires_date", to: end) }
        return renewal
    }
}

extension Purchase {
    private static let typeCodes: [TestProduct.Kind: Int] = [
        .nonConsumable: 0, .consumable: 1, .nonRenewing: 2, .autoRenewable: 3,
    ]

    fileprivate var attributes: JSON {
        JSON(omittingNil: [
            "quantity": 1, "product_id": product.id, "transaction_id": String(id), "purchase_date": date.toTheSecond,
            "original_transaction_id": String(originalID), "original_purchase_date": originalDate.toTheSecond,
            "1707": Self.typeCodes[product.kind], "expires_date": expiry?.toTheSecond ?? "", "1709": "", "1710": 0,
            "web_order_line_item_id": webOrderLineItemID ?? 0, "cancellation_date": refundDate?.toTheSecond ?? "",
            "is_trial_period": trial == nil ? 0 : 1, "1714": "", "1715": "", "1716": "", "1717": "", "1718": "",
            "is_in_intro_offer_period": expiry.map { _ in 0 }, "cancellation_reason": refundDate.map { _ in 0 },
            "in_app_ownership_type": isFamilyShared ? 1 : 0,
        ])
    }

    /// As `in_app` has it.
    fileprivate var entry: JSON {
        var entry: JSON = [
            "quantity": "1", "product_id": product.id, "transaction_id": String(id),
            "original_transaction_id": String(originalID),
        ]
        entry.setDateTriple("purchase_date", to: date)
        entry.setDateTriple("original_purchase_date", to: originalDate)
        if let expiry { entry.setDateTriple("expires_date", to: expiry) }
        if let refundDate { entry.setDateTriple("cancellation_date", to: refundDate) }
        return entry.overlaid(
            with: JSON(omittingNil: [
                "web_order_line_item_id": webOrderLineItemID.map { String($0) },
                "is_trial_period": String(trial != nil), "is_in_intro_offer_period": expiry.map { _ in "false" },
                "cancellation_reason": refundDate.map { _ in "0" }, "in_app_ownership_type": ownership,
            ]))
    }

    /// As `latest_receipt_info` has it.
    var latestEntry: JSON {
        entry.overlaid(
            with: JSON(omittingNil: [
                "subscription_group_identifier": product.group, "is_upgraded": isUpgraded ? "true" : nil,
                "app_account_token": appAccountToken,
            ]))
    }
}

extension [Purchase] {
    /// Most of Apple's receipts are not in order of date, so a server that takes the last entry must fail its tests too.
    fileprivate var inReceiptOrder: [Purchase] {
        sorted { StableHash.mix(UInt64($0.id)) < StableHash.mix(UInt64($1.id)) }
    }
}
