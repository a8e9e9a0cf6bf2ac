import ReceiptHTTP

/// A scheme, host and port that credentials may be sent to.
package struct Origin: Sendable {
    /// Without a final slash.
    let text: String
    let isLoopback: Bool

    /// Of any address. Fails unless that is HTTPS, or plain HTTP to this machine.
    package init?(_ address: String) {
        guard let parsed = WebAddress(address), parsed.isPrivate else { return nil }
        text = parsed.origin
        isLoopback = parsed.isLoopback
    }
}
