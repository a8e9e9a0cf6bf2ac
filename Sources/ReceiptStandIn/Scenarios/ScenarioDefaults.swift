import ReceiptHTTP
import ReceiptMint

/// What holds for a scenario unless it says otherwise.
package struct ScenarioDefaults: Sendable {
    package var bundleID: String = Account.usualBundleID
    package var appleID: Int = Account.usualAppleID
    package var isSandbox: Bool = false
    package var products: [TestProduct] = [.monthly, .yearly, .coins]
    /// Nil lets any password pass.
    package var sharedSecret: String?
    package var notify: WebAddress?
    package var seed: UInt64 = 0

    package init() {}

    package func prepare(_ account: inout Account) {
        account.bundleID = bundleID
        account.appleID = appleID
        account.isSandbox = isSandbox
        account.sharedSecret = sharedSecret ?? account.sharedSecret
    }
}
