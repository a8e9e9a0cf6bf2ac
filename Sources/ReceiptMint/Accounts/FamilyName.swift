/// The families that accounts are told in.
package enum FamilyName {
    package static let appReceipt: String = "apple.app-receipt"
    package static let transactionReceipt: String = "apple.transaction-receipt"
    package static let verifyResponse: String = "apple.verify-response"
    package static let flatResponse: String = "apple.verify-response-ios6"
    package static let notificationV1: String = "apple.notification-v1"
    package static let notificationV2: String = "apple.notification-v2"
    package static let transaction: String = "apple.transaction"
    package static let renewalInfo: String = "apple.renewal-info"
    package static let appTransaction: String = "apple.app-transaction"
    package static let serverAPI: String = "apple.server-api"
    package static let playNotification: String = "google.notification"
}
