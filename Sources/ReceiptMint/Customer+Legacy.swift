import Foundation
import ReceiptWire

extension Customer {
    private var receiptType: String { isSandbox ? "ProductionSandbox" : "Production" }
    private var downloadID: Int { isSandbox ? 0 : original.id + 500_000_000_000_000_000 }

    /// The attributes of a PKCS#7 receipt, named as in its schema.
    package var receiptAttributes: JSON {
        var random = SeededRandom(seed: seed)
        return [
            "receipt_type": receiptType, "adam_id": isSandbox ? 0 : Self.appID, "bundle_id": Self.bundleID,
            "application_version": "412",
            "4": Hex.encode(random.bytes(16)), "5": Hex.encode(random.bytes(20)), "6": Hex.encode(random.bytes(64)),
            "7": Hex.encode(random.bytes(48)), "8": isSandbox ? "" : now.toTheSecond, "9": 0x5033_3035, "10": "4+",
            "11": 0,
            "receipt_creation_date": now.toTheSecond, "13": 180_602, "14": 300, "download_id": downloadID,
            "version_external_identifier": 0, "in_app": purchases.map(attributes),
            "original_purchase_date": original.date.toTheSecond,
            "original_application_version": "388", "20": "", "25": 3,
        ]
    }

    private func attributes(of purchase: Purchase) -> JSON {
        JSON(omittingNil: [
            "quantity": 1, "product_id": product.id, "transaction_id": String(purchase.id),
            "purchase_date": purchase.date.toTheSecond,
            "original_transaction_id": String(original.id), "original_purchase_date": original.date.toTheSecond,
            "1707": isSubscriber ? 3 : 1, "expires_date": purchase.expiry?.toTheSecond ?? "", "1709": "", "1710": 0,
            "web_order_line_item_id": isSubscriber ? purchase.webOrderLineItemID : 0, "cancellation_date": "",
            "is_trial_period": 0,
            "1714": "", "1715": "", "1716": "", "1717": "", "1718": "", "is_in_intro_offer_period": ifSubscriber(0),
            "in_app_ownership_type": 0,
        ])
    }

    private func entry(for purchase: Purchase) -> JSON {
        var entry: JSON = [
            "quantity": "1", "product_id": product.id, "transaction_id": String(purchase.id),
            "original_transaction_id": String(original.id),
        ]
        entry.setDateTriple("purchase_date", to: purchase.date)
        entry.setDateTriple("original_purchase_date", to: original.date)
        if let expiry = purchase.expiry {
            entry.setDateTriple("expires_date", to: expiry)
            entry["web_order_line_item_id"] = String(purchase.webOrderLineItemID).json
            entry["is_in_intro_offer_period"] = "false".json
        }
        entry["is_trial_period"] = "false".json
        entry["in_app_ownership_type"] = "PURCHASED".json
        return entry
    }

    private var pendingRenewals: JSON {
        let renewal: JSON = [
            "auto_renew_product_id": product.id, "product_id": product.id,
            "original_transaction_id": String(original.id), "auto_renew_status": "1",
        ]
        return [renewal].json
    }

    package var verifyResponse: JSON {
        var receipt: JSON = [
            "receipt_type": receiptType, "adam_id": isSandbox ? 0 : Self.appID,
            "app_item_id": isSandbox ? 0 : Self.appID,
            "bundle_id": Self.bundleID, "application_version": "412", "download_id": downloadID,
            "version_external_identifier": 0,
        ]
        receipt.setDateTriple("receipt_creation_date", to: now)
        receipt.setDateTriple("request_date", to: now)
        receipt.setDateTriple("original_purchase_date", to: original.date)
        receipt["original_application_version"] = "388".json
        let entries = purchases.map(entry)
        receipt["in_app"] = entries.json
        return JSON(omittingNil: [
            "environment": environment, "receipt": receipt, "latest_receipt_info": ifSubscriber(entries),
            "pending_renewal_info": ifSubscriber(pendingRenewals), "status": 0,
        ])
    }

    package func notificationV1(password: String) -> JSON {
        let unified: JSON = [
            "status": 0, "environment": environment, "latest_receipt_info": purchases.map(entry),
            "pending_renewal_info": pendingRenewals,
        ]
        return [
            "notification_type": "DID_RENEW", "environment": isSandbox ? "Sandbox" : "PROD", "password": password,
            "bid": Self.bundleID,
            "bvrs": "412", "auto_renew_status": "true", "auto_renew_product_id": product.id, "unified_receipt": unified,
        ]
    }

    /// The latest purchase in the iOS 6 style, as a response has it.
    package var flatPurchase: JSON {
        var purchase = entry(for: latest)
        purchase["bid"] = Self.bundleID.json
        purchase["bvrs"] = "412".json
        purchase["expires_date_formatted"] = purchase["expires_date"]
        purchase["expires_date"] = purchase["expires_date_ms"]
        (purchase["expires_date_ms"], purchase["expires_date_pst"]) = (nil, nil)
        return purchase
    }

    /// The same, as an iOS 6 receipt has it.
    package var purchaseInfo: JSON {
        .object(
            (flatPurchase.members ?? []).map { JSON.Member($0.key.replacingOccurrences(of: "_", with: "-"), $0.value) })
    }
}
