import ReceiptConfig
import ReceiptHTTP
import ReceiptWire

/// An address that is called. It is a secret, so no message holds it.
package struct Endpoint: Sendable {
    private enum Address: Sendable {
        case given(WebAddress)
        /// Why the variable that should hold it does not.
        case missing(String)
    }

    private static let timeoutInSeconds: Int = 20

    private let address: Address
    /// Tells it from others from run to run, and gives nothing away.
    let identity: String

    /// Reads an address, or a map with `url` or `url-from`.
    package init(_ item: Tree, variables: [String: String]) throws(TreeError) {
        let expected = "an address that starts with https:// or http://"
        if let variable = try item["url-from"]?.string() {
            // An address that was pasted here must not come back in an error.
            guard item["url"] == nil, variable.utf8.allSatisfy({ $0.isAlphanumeric || $0 == .underscore }) else {
                throw item.error("expected either url, or url-from with the name of a variable")
            }
            let text = variables[variable]?.utf8Bytes.trimmed.nonEmpty?.text
            address =
                text.flatMap(WebAddress.init).map(Address.given)
                ?? .missing("the variable \(variable) " + (text == nil ? "is not set" : "does not hold \(expected)"))
            identity = variable
        } else {
            guard let given = (item.text ?? item["url"]?.text).flatMap(WebAddress.init) else {
                throw item.error("expected url with \(expected), or url-from with the name of a variable")
            }
            address = .given(given)
            identity = Hex.encode(UInt32(truncatingIfNeeded: StableHash.of(given.text)))
        }
    }

    /// A POST of `body`, or a GET without one. Returns why it was not taken, if it was not.
    package func call(posting body: JSON? = nil) -> String? {
        switch address {
        case .missing(let cause):
            return cause
        case .given(let address):
            guard
                let connection = HTTPConnection(timeoutInSeconds: Self.timeoutInSeconds, usesProxy: !address.isLoopback)
            else { return "libcurl is not installed; install libcurl4" }
            let header = body == nil ? "Content-Type:" : "Content-Type: application/json"
            let reply = connection.request(address.text, header: header, content: body?.compact)
            return reply.failure
                ?? ((200..<300).contains(reply.status) ? nil : "it answered with status \(reply.status)")
        }
    }

    /// Why it cannot be called at all. That is a problem even on a night without news.
    package var fault: String? { if case .missing(let cause) = address { cause } else { nil } }
}
