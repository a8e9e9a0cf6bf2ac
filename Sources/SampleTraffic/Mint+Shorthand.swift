import ReceiptMint
import ReceiptWire

/// The envelopes that samples and tests use most.
extension Mint {
    package func appReceiptText(_ attributes: JSON) throws -> String {
        Base64.standard.encode(try appReceipt(attributes))
    }

    package func notification(_ payload: JSON) throws -> JSON { try seal(payload, as: FamilyName.notificationV2) }
    package func playPurchase(_ payload: JSON) throws -> JSON { try seal(payload, as: FamilyName.playPurchase) }
}
