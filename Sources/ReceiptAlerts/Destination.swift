import ReceiptConfig
import ReceiptWire

/// Where alerts go: one item of `alerts:` in the configuration.
package struct Destination: Sendable {
    /// What messages call it.
    package let name: String
    package let endpoint: Endpoint
    package let format: Alert.Format

    /// `number` is its place in the list, from 1.
    package init(_ item: Tree, number: Int, variables: [String: String]) throws(TreeError) {
        if item.text == nil { try item.rejectKeys(outside: ["url", "url-from", "format"]) }
        endpoint = try Endpoint(item, variables: variables)
        format = try item["format"]?.parsed(expecting: "slack or json", Alert.Format.init) ?? .slack
        name = "alert \(number) (\(format.rawValue))"
    }

    /// What its unsent news is kept under.
    package var key: String { "\(format.rawValue) \(endpoint.identity)" }

    /// Returns the problem, if it was not taken.
    package func send(_ alert: Alert) -> String? {
        endpoint.call(posting: alert.body(in: format)).map { "\(name) was not sent: \($0)" }
    }
}
