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

extension String {
    var segments: [String] { split(separator: "/").map(String.init) }
}

extension HTTPResponse {
    /// A mistake in the use of the stand-in itself, which Apple has no answer for.
    static func mistake(_ status: Int, _ cause: String) -> HTTPResponse {
        HTTPResponse(status: status, ["error": cause])
    }

    static func noScenario(named name: String) -> HTTPResponse {
        .mistake(404, "there is no scenario '\(name)'; create it with PUT /control/scenarios/NAME")
    }
}
