import ReceiptWire

extension Customer {
    /// A version 2 notification. `serial` tells apart those that are sent at one moment.
    package func notification(of notificationType: NotificationType? = nil, serial: Int = 0) -> JSON {
        let notificationType = notificationType ?? self.notificationType
        var random = SeededRandom(seed: account.seed &+ UInt64(serial))
        let id = random.uuid()
        let (key, contents) = contents(of: notificationType, random: &random)
        return JSON(omittingNil: [
            "notificationType": notificationType.type, "subtype": notificationType.subtype, "notificationUUID": id,
            key: contents, "version": "2.0", "signedDate": account.now.milliseconds,
        ])
    }

    /// Most types tell of a transaction under `data`. A few have an object of their own instead.
    private func contents(of notificationType: NotificationType, random: inout SeededRandom) -> (key: String, JSON) {
        let heading = account.heading
        switch (notificationType.type, notificationType.subtype) {
        case ("TEST", _):
            return ("data", heading)
        case ("RENEWAL_EXTENSION", "SUMMARY"):
            let counts: JSON = [
                "requestIdentifier": random.uuid(), "productId": purchase.product.id, "succeededCount": 1,
                "failedCount": 0,
            ]
            return ("summary", heading.overlaid(with: counts))
        case ("EXTERNAL_PURCHASE_TOKEN", _):
            let token: JSON = [
                "externalPurchaseId": (account.isSandbox ? "SANDBOX_" : "") + random.uuid(),
                "tokenCreationDate": account.now.milliseconds,
            ]
            return ("externalPurchaseToken", heading.removing("environment").overlaid(with: token))
        case ("RESCIND_CONSENT", _):
            return ("appData", heading.overlaid(with: ["signedAppTransactionInfo": account.appTransaction]))
        case ("UNCLAIM_SEATS", _):
            let seats: JSON = ["originalTransactionId": String(purchase.originalID), "unclaimSeatIds": [random.uuid()]]
            return ("unclaimInfo", heading.overlaid(with: seats))
        default:
            let data = JSON(omittingNil: [
                "bundleVersion": Account.appVersion, "signedTransactionInfo": transaction,
                "signedRenewalInfo": renewalInfo,
                "status": subscription?.status.rawValue,
                "consumptionRequestReason": notificationType.type == "CONSUMPTION_REQUEST"
                    ? "UNINTENDED_PURCHASE" : nil,
            ])
            return ("data", heading.overlaid(with: data))
        }
    }
}
