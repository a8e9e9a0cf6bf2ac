import Foundation
import ReceiptWire

extension Receipt {
    /// A PKCS#7 or iOS 6 receipt as verifyReceipt would give it back at `now`. Nil for any other family.
    ///
    /// What only Apple knows, such as `latest_receipt_info`, is not there. The status is 0 only under a valid
    /// signature, and otherwise 21003, Apple's "not authentic".
    package func verifyResponse(now: Instant) -> JSON? {
        var response: JSON = ["status": signature.state == .valid ? 0 : 21003]
        switch family.envelope {
        case .json:
            return nil
        case .plist:
            let members = classification.root["purchase-info"]?.json.members ?? []
            response["receipt"] = .object(
                members.map { JSON.Member($0.key.replacingOccurrences(of: "-", with: "_"), $0.value) })
        case .pkcs7:
            response["environment"] = environment?.rawValue.capitalized.json
            response["receipt"] = Self.appReceipt(classification.root, now: now)
        }
        return response
    }

    private static func appReceipt(_ attributes: Value, now: Instant) -> JSON {
        var receipt = JSON(omittingNil: [
            "receipt_type": attributes["receipt_type"],
            "adam_id": attributes["adam_id"],
            "app_item_id": attributes["adam_id"],
            "bundle_id": attributes["bundle_id"]?.text,
            "application_version": attributes["application_version"]?.text,
            "download_id": attributes["download_id"].orNull,
            "version_external_identifier": attributes["version_external_identifier"],
        ])
        receipt.copyDates("receipt_creation_date", from: attributes)
        receipt.setDateTriple("request_date", to: now)
        receipt.copyDates("original_purchase_date", "expiration_date", from: attributes)
        receipt["original_application_version"] = attributes["original_application_version"]?.text.json
        receipt["in_app"] = .array(attributes["in_app"]?.elements.map(purchase) ?? [])
        return receipt
    }

    /// Every value is a string, and an attribute that is empty or, for an id, zero has no key.
    private static func purchase(_ attributes: Value) -> JSON {
        func text(_ name: String) -> JSON? { attributes[name].flatMap { $0.isEmpty ? nil : $0.text.json } }
        func word(_ name: String, _ words: [Int64: String]) -> JSON? {
            attributes[name]?.integer.flatMap { words[$0]?.json }
        }

        var purchase = JSON.object([])
        for name in ["quantity", "product_id", "transaction_id", "original_transaction_id"] {
            purchase[name] = text(name)
        }
        purchase.copyDates(
            "purchase_date", "original_purchase_date", "expires_date", "cancellation_date", from: attributes)
        if attributes["web_order_line_item_id"]?.integer != 0 {
            purchase["web_order_line_item_id"] = text("web_order_line_item_id")
        }
        for name in ["is_trial_period", "is_in_intro_offer_period"] {
            purchase[name] = word(name, [0: "false", 1: "true"])
        }
        for name in ["cancellation_reason", "promotional_offer_id"] { purchase[name] = text(name) }
        purchase["in_app_ownership_type"] = word("in_app_ownership_type", [0: "PURCHASED", 1: "FAMILY_SHARED"])
        return purchase
    }
}

extension JSON {
    fileprivate mutating func copyDates(_ names: String..., from attributes: ReceiptWire.Value) {
        for name in names {
            if let instant = attributes[name].flatMap(Instant.init) { setDateTriple(name, to: instant) }
        }
    }
}
