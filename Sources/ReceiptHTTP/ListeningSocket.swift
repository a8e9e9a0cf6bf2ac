import Foundation

/// Why a server could not start.
package struct ServerError: Error, CustomStringConvertible {
    package let description: String
}

/// A socket that is bound and listens. Whoever serves it closes it.
struct ListeningSocket {
    let descriptor: Int32
    /// The address and the port that it got, as in a URL.
    let authority: String

    /// `host` is a numeric address. Port 0 is any that is free.
    init(host: String, port: Int) throws(ServerError) {
        var hints = addrinfo()
        var found = UnsafeMutablePointer<addrinfo>?.none
        hints.ai_flags = AI_NUMERICHOST
        hints.ai_protocol = Int32(IPPROTO_TCP)
        guard getaddrinfo(host, String(port), &hints, &found) == 0, let address = found?.pointee else {
            throw ServerError(description: "expected an address such as 127.0.0.1 or ::1 to listen on, not '\(host)'")
        }
        defer { freeaddrinfo(found) }
        let descriptor = socket(address.ai_family, address.ai_socktype, address.ai_protocol)
        var isOn = Int32(1)
        var size = address.ai_addrlen
        var bound = [CChar](repeating: 0, count: 8)
        guard setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &isOn, socklen_t(MemoryLayout<Int32>.size)) == 0,
            bind(descriptor, address.ai_addr, size) == 0, listen(descriptor, 1024) == 0,
            getsockname(descriptor, address.ai_addr, &size) == 0,
            getnameinfo(address.ai_addr, size, nil, 0, &bound, socklen_t(bound.count), NI_NUMERICSERV) == 0
        else {
            defer { close(descriptor) }
            throw ServerError(description: "cannot listen on \(host) port \(port): \(String(cString: strerror(errno)))")
        }
        self.descriptor = descriptor
        authority = (host.contains(":") ? "[\(host)]" : host) + ":\(atoi(bound))"
    }
}
