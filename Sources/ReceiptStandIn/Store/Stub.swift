import ReceiptConfig
import ReceiptHTTP
import ReceiptWire
import Synchronization

/// Some requests, and what to do about them in place of the usual.
package struct Stub: Sendable {
    private let pattern: RequestPattern
    /// Nil for the usual answer.
    private(set) var response: HTTPResponse?
    let delayInSeconds: Double
    /// How many more requests it takes. Nil is all.
    fileprivate var times: Int?

    private static let keys: [String] = [
        "method", "path", "query", "status", "headers", "body", "fixture", "delay", "times",
    ]
    private static let longestDelay: Double = 100

    /// A list of stubs, bare or under `stubs`. Throws a `TreeError`, or whatever `files` does.
    package static func all(in text: Bytes, files: ReferencedFiles) throws -> [Stub] {
        let tree = try Tree(yaml: text)
        if tree["stubs"] != nil { try tree.rejectKeys(outside: ["stubs"]) }
        return try (tree["stubs"] ?? tree).items.map { try Stub($0, files: files) }
    }

    init(_ tree: Tree, files: ReferencedFiles?) throws {
        try tree.rejectKeys(outside: Self.keys)
        let query = try tree["query"]?.members().map { ($0.key, try $0.value.items.map { try $0.string() }) }
        pattern = RequestPattern(
            method: try tree["method"]?.string(),
            path: try tree.required("path").parsed(expecting: "a path that starts with / and has no query") {
                $0.hasPrefix("/") && !$0.contains("?") ? $0 : nil
            },
            query: Dictionary(query ?? [], uniquingKeysWith: +))
        delayInSeconds =
            try tree["delay"]?.parsed(expecting: "seconds, from 0 to \(Int(Self.longestDelay))", Self.seconds) ?? 0
        if let fault = pattern.fault { throw tree.error(fault) }
        times = try tree["times"]?.parsed(expecting: "a number from 1") { Int($0).flatMap { $0 > 0 ? $0 : nil } }
        response = try Self.response(in: tree, files: files)
        guard response != nil || tree["delay"] != nil else {
            throw tree.error("a stub needs a status, body, fixture or delay")
        }
    }

    private static func seconds(_ text: String) -> Double? {
        guard let match = text.wholeMatch(of: /([0-9.]+) ?(ms|s|seconds?)?/), let number = Double(match.1) else {
            return nil
        }
        let seconds = match.2 == "ms" ? number / 1000 : number
        return seconds <= longestDelay ? seconds : nil
    }

    private static func response(in tree: Tree, files: ReferencedFiles?) throws -> HTTPResponse? {
        let status = try tree["status"]?.parsed(
            expecting: "an HTTP status from 200 to 599; Apple's own goes in the body"
        ) {
            Int($0).flatMap { (200...599).contains($0) ? $0 : nil }
        }
        var body = try tree["body"]?.parsed(expecting: "the body as text; put JSON in single quotes") { $0.utf8Bytes }
        if let fixture = tree["fixture"] {
            guard body == nil else { throw fixture.error("a stub has a body or a fixture, not both") }
            guard let files else {
                throw fixture.error("a scenario that is sent over HTTP names no files; use body")
            }
            body = try files.content(fixture.string())
        }
        guard status != nil || body != nil else {
            guard let headers = tree["headers"] else { return nil }
            throw headers.error("headers need a status, body or fixture")
        }
        var response = HTTPResponse(status: status ?? 200, type: "application/json", body: Array(body ?? []))
        for header in try tree["headers"]?.members() ?? [] {
            response.headers = response.headers.filter { $0.key.lowercased() != header.key.lowercased() }
            response.headers[header.key] = try header.value.string()
        }
        return response
    }

    fileprivate func takes(_ call: Call) -> Bool { times != 0 && pattern.matches(call) }
}

/// Stubs, of which the first that fits a request takes it.
final class StubList: Sendable {
    private let stubs: Mutex<[Stub]>

    init(_ stubs: [Stub]) { self.stubs = Mutex(stubs) }

    func take(_ call: Call) -> Stub? {
        stubs.withLock { stubs in
            guard let place = stubs.firstIndex(where: { $0.takes(call) }) else { return nil }
            stubs[place].times? -= 1
            return stubs[place]
        }
    }
}
