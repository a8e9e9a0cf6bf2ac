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
