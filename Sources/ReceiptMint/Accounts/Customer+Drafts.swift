import ReceiptSchemas
import ReceiptWire

extension Account {
    /// The answer for the device's receipt, in full.
    package var fullVerifyResponse: JSON {
        verifyResponse.setting("latest_receipt", to: subscriptions.isEmpty ? nil : latestState()["latest_receipt"])
    }
}

extension Customer {

    /// The purchase as one version of a family tells it, by default the newest.
    package func draft(of family: Family, version: Int? = nil, in schemas: SchemaSet) -> Draft {
        var generator = ValueGenerator(for: self)
        let payload = payload(of: family) ?? generator.value(for: family.root, of: family, isFull: true)
        return Draft(payload, of: family, in: schemas).trimmed(to: version)
    }

    private func payload(of family: Family) -> JSON? {
        switch family.name {
        case FamilyName.appReceipt: account.receiptAttributes
        case FamilyName.transactionReceipt: transactionReceipt
        case FamilyName.verifyResponse: account.fullVerifyResponse
        case FamilyName.flatResponse: flatResponse
        case FamilyName.notificationV1: notificationType.legacyType.map(notificationV1)
        case FamilyName.notificationV2: notification()
        case FamilyName.transaction: transaction
        case FamilyName.renewalInfo: renewalInfo
        case FamilyName.appTransaction: account.appTransaction
        case FamilyName.serverAPI: account.history(of: account.purchases.reversed(), revision: "0", hasMore: false)
        case FamilyName.playNotification: playNotification
        case FamilyName.playPurchase: playPurchase
        case FamilyName.playProduct: playProduct
        case FamilyName.playProductV2: playProductV2
        case FamilyName.playSubscription: playSubscription
        case FamilyName.playSubscriptionV2: playSubscriptionV2
        case FamilyName.playVoidedPurchase: playVoidedPurchase
        case FamilyName.playOrder: playOrder
        case FamilyName.playError: Self.playError
        case FamilyName.revenueCat: revenueCatWebhook
        case FamilyName.amazonNotification: amazonNotification
        case FamilyName.amazonConfirmation: amazonConfirmation
        case FamilyName.huaweiPurchase: huaweiPurchase
        default: nil
        }
    }
}

extension TestProduct {
    /// Some families tell only of subscriptions, or only of the rest.
    package func fits(_ family: Family) -> Bool {
        switch family.name {
        case FamilyName.renewalInfo, FamilyName.notificationV1, FamilyName.playSubscription,
            FamilyName.playSubscriptionV2:
            period != nil
        case FamilyName.playProduct, FamilyName.playProductV2: period == nil
        default: true
        }
    }
}
