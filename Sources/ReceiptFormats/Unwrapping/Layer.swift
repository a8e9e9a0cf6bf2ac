/// Something that was taken off a record to get at the receipt.
package enum Layer: String, Sendable {
    // Wrappers, which are nobody's fault.
    case base64
    case requestBody = "request-body"
    case signedPayload = "signed-payload"
    case client
    case form
    case pubSub = "pub-sub"

    // Repairs, each of which points at a bug or a quirk between the store and the dump.
    case lineWrapped = "line-wrapped"
    case urlSafe = "url-safe"
    case unpadded
    case plusAsSpace = "plus-as-space"
    case percentEncoded = "percent-encoded"
    case doubleBase64 = "double-base64"
    case hex
    case nsData = "nsdata"
    case optional
    case quoted
    case escaped
    case objectLiteral = "object-literal"
    case trailingPadding = "trailing-padding"

    package var isRepair: Bool { ![.base64, .requestBody, .signedPayload, .client, .form, .pubSub].contains(self) }

    /// Completes "The receipt was …".
    package var prose: String {
        switch self {
        case .base64: "in base64"
        case .requestBody: "inside a verifyReceipt request body"
        case .signedPayload: "inside a signedPayload body"
        case .client: "inside a client plugin's wrapper"
        case .form: "inside a form body"
        case .pubSub: "inside a Pub/Sub message"
        case .lineWrapped: "broken into lines"
        case .urlSafe: "in URL-safe base64"
        case .unpadded: "in base64 without its padding"
        case .plusAsSpace: "in base64 with each + turned into a space"
        case .percentEncoded: "percent-encoded"
        case .doubleBase64: "in base64 twice over"
        case .hex: "in hexadecimal"
        case .nsData: "written as an NSData description"
        case .optional: "inside Swift's Optional(…)"
        case .quoted: "inside an extra pair of quotes"
        case .escaped: "left with backslash escapes in it"
        case .objectLiteral: "printed as a Python dictionary or a Ruby hash"
        case .trailingPadding: "followed by zeros or white space"
        }
    }
}
