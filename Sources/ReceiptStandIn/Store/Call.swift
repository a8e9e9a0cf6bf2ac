import ReceiptHTTP

/// A request to one of Apple's routes, with the prefixes that only the stand-in has taken off.
///
///     path = [ "/scenarios/" name ] [ "/sandbox" | "/production" ] route
struct Call: Sendable {
    let method: String
    let scenario: String?
    let isSandbox: Bool
    let route: [String]
    let query: [String: [String]]

    init(_ request: HTTPRequest, isSandboxByDefault: Bool) {
        var rest = request.path.segments[...]
        scenario = rest.first == "scenarios" ? rest.dropFirst().first : nil
        if scenario != nil { rest = rest.dropFirst(2) }
        let stated = rest.first.flatMap { ["production": false, "sandbox": true][$0] }
        isSandbox = stated ?? isSandboxByDefault
        method = request.method
        route = Array(rest.dropFirst(stated == nil ? 0 : 1))
        query = request.query
    }

    var environment: String { isSandbox ? "sandbox" : "production" }
}

/// Picks calls, for a stub or a listing.
struct RequestPattern: Sendable {
    let method: String?
    /// `*` stands for one part. It fits both environments unless it starts with one.
    let path: String?
    /// A call must have these values, and may have others.
    let query: [String: [String]]

    /// Why it could never fit a call. A test that relies on such a pattern would pass for the wrong reason.
    var fault: String? {
        let parts = path?.segments ?? []
        if let method, !["GET", "POST", "PUT", "DELETE", "PATCH", "HEAD", "OPTIONS"].contains(method.uppercased()) {
            return "'\(method)' is no HTTP method"
        }
        if parts.first == "scenarios" || parts.first == "control" {
            return "a path is Apple's own, without /scenarios/NAME or /control"
        }
        return parts.contains { $0.contains("*") && $0 != "*" } ? "* stands alone, for one whole part of a path" : nil
    }

    func matches(_ call: Call) -> Bool {
        guard method == nil || method?.uppercased() == call.method,
            query.allSatisfy({ name, values in values.allSatisfy((call.query[name] ?? []).contains) })
        else { return false }
        guard let parts = path?.segments else { return true }
        let wanted = parts.dropFirst(parts.first == call.environment ? 1 : 0)
        return wanted.count == call.route.count && zip(wanted, call.route).allSatisfy { $0 == "*" || $0 == $1 }
    }
}

extension String {
    var segments: [String] { split(separator: "/").map(String.init) }
}

extension HTTPResponse {
    /// A mistake in the use of the stand-in itself, which Apple has no answer for.
    static func mistake(_ status: Int, _ cause: String) -> HTTPResponse {
        HTTPResponse(status: status, ["error": cause])
    }
}
