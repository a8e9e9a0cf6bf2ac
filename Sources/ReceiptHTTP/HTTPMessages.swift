import ReceiptWire

package struct HTTPRequest: Sendable {
    package let method: String
    package let path: String
    /// Each name's values, in the order sent.
    package let query: [String: [String]]
    /// By name in lower case.
    package let headers: [String: [String]]
    /// Empty if it is too large.
    package let body: Bytes
    package let isTooLarge: Bool
}

package struct HTTPResponse: Sendable {
    package var status: Int
    package var headers: [String: String]
    package var body: [UInt8]

    package init(status: Int = 200, type: String, body: [UInt8]) {
        self.status = status
        headers = ["Content-Type": type]
        self.body = body
    }

    package init(status: Int = 200, _ json: JSON) {
        self.init(status: status, type: "application/json", body: Array(json.compact.utf8))
    }
}
