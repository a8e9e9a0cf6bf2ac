import Foundation

/// An HTTP or HTTPS URL that has a host, and no user.
package struct WebAddress: Sendable {
    package let text: String
    /// The scheme, host and port, without a final slash.
    package let origin: String
    package let isLoopback: Bool

    package init?(_ text: String) {
        guard let parts = URLComponents(string: text), let host = parts.percentEncodedHost?.lowercased(), !host.isEmpty,
            parts.user == nil, let scheme = parts.scheme, scheme == "http" || scheme == "https",
            let spelled = parts.string
        else { return nil }
        self.text = spelled
        origin = "\(scheme)://\(host)" + (parts.port.map { ":\($0)" } ?? "")
        isLoopback = ["127.0.0.1", "localhost", "[::1]"].contains(host)
    }

    /// Whether nobody on the network can read what is sent there.
    package var isPrivate: Bool { isLoopback || origin.hasPrefix("https:") }
}
