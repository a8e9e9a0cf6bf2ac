/// Why a pull failed. It holds no credential, and of a reply only the store's error code.
struct PullError: Error, CustomStringConvertible {
    let description: String
    /// The HTTP status, if the store answered.
    var status: Int?

    init(_ description: String, status: Int? = nil) {
        self.description = description
        self.status = status
    }

    /// A reply that the store's own description of its API does not allow.
    static func oddReply(_ fault: String) -> PullError {
        PullError(fault + "; pull again, and if it stays so, look for a newer receiptwatch")
    }
}
