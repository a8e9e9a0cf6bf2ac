import Foundation
import ReceiptFormats
import ReceiptWire

extension ReceiptWatch {
    /// One purchase, in the same terms whatever format told of it. What the format does not say is nil.
    public struct Transaction: Hashable, Sendable {
        /// The signature of the document that told of it, or of one around that if it is bad.
        public let signature: SignatureState
        /// The app, as the document that told of it says. Compare it with your own.
        public let bundleID: String?
        /// Where it was made. In an iOS 6 receipt, the signature does not cover this.
        public let environment: Environment?
        /// The product.
        public let productID: String?
        /// The base plan of a Google Play subscription.
        public let basePlan: String?
        /// The store's id of this purchase or renewal.
        public let transactionID: String?
        /// The id that all renewals and restores of one purchase share.
        public let originalTransactionID: String?
        /// When it was bought or renewed.
        public let purchaseDate: Date?
        /// When this period of a subscription ends.
        public let expiresDate: Date?
        /// When it was refunded or revoked.
        public let revocationDate: Date?
        /// Whether money changed hands, where the format says. Google Play also tells of purchases that are not paid.
        public let paymentState: PaymentState?
        /// How many were bought.
        public let quantity: Int64?
        /// What sort of product it is.
        public let productType: ProductType?
        /// Whether this period is a free trial.
        public let isTrial: Bool?
        /// The offer under which this period was bought.
        public let offerType: OfferType?
        /// How the user came by it.
        public let ownership: Ownership?
        /// The price in thousandths of ``currency``: 4990 is 4.99.
        public let priceMilliunits: Int64?
        /// An ISO 4217 code.
        public let currency: String?
        /// Whether the subscription is set to renew.
        public let autoRenews: Bool?
        /// The product that it is set to renew as.
        public let autoRenewProductID: String?

        init(_ source: ReceiptFormats.Transaction) {
            signature = SignatureState(rawValue: source.signature.rawValue)
            bundleID = source.text(.bundleID)
            environment = source.text(.environment).map(Environment.init)
            productID = source.text(.productID)
            basePlan = source.text(.basePlan)
            transactionID = source.text(.transactionID)
            originalTransactionID = source.text(.originalTransactionID)
            purchaseDate = source.time(.purchaseDate)?.date
            expiresDate = source.time(.expiresDate)?.date
            revocationDate = source.time(.revocationDate)?.date
            paymentState = source.text(.paymentState).map(PaymentState.init)
            quantity = source.integer(.quantity)
            productType = source.text(.productType).map(ProductType.init)
            isTrial = source.flag(.isTrial)
            offerType = source.text(.offerType).map(OfferType.init)
            ownership = source.text(.ownership).map(Ownership.init)
            priceMilliunits = source.integer(.price)
            currency = source.text(.currency)
            autoRenews = source.flag(.autoRenews)
            autoRenewProductID = source.text(.autoRenewProductID)
        }
    }

}
