import ReceiptHTTP
import ReceiptWire
import Synchronization

/// The calls that were received, oldest first. It keeps no header and no shared secret.
final class RequestLog: Sendable {
    struct Entry: Sendable {
        fileprivate let call: Call
        fileprivate let json: JSON
        fileprivate let size: Int

        init(_ call: Call, body: JSON?, scenario: String?, status: Int, isStubbed: Bool) {
            self.call = call
            let query = call.query.sorted { $0.key < $1.key }.map { JSON.Member($0.key, $0.value.json) }
            json = JSON(omittingNil: [
                "method": call.method, "path": "/" + call.route.joined(separator: "/"),
                "query": JSON.object(query).withoutPasswords,
                "environment": call.environment, "scenario": scenario, "status": status, "stubbed": isStubbed,
                "body": body?.withoutPasswords,
            ])
            size = json.compact.utf8.count
        }
    }

    private static let mostBytes: Int = 16 << 20

    private let state: Mutex<(entries: ArraySlice<Entry>, size: Int, dropped: Int)> = Mutex(([], 0, 0))

    func add(_ entry: Entry) {
        state.withLock { state in
            state.entries.append(entry)
            state.size += entry.size
            while state.size > Self.mostBytes, let oldest = state.entries.popFirst() {
                state.size -= oldest.size
                state.dropped += 1
            }
        }
    }

    /// Lists on GET, by the `method` and `path` of the query, and forgets on DELETE.
    func respond(to request: HTTPRequest) -> HTTPResponse {
        guard ["GET", "DELETE"].contains(request.method) else { return .mistake(405, "expected GET or DELETE") }
        if let stray = request.query.keys.first(where: { !["method", "path"].contains($0) }) {
            return .mistake(400, "requests are picked by method and path, not by '\(stray)'")
        }
        let pattern = RequestPattern(
            method: request.query["method"]?.first, path: request.query["path"]?.first, query: [:])
        if let fault = pattern.fault { return .mistake(400, fault) }
        guard request.method == "GET" || request.query.isEmpty else {
            return .mistake(400, "DELETE clears the whole list, so it takes no query")
        }
        let (entries, _, dropped) = state.withLock { request.method == "GET" ? $0 : exchange(&$0, with: ([], 0, 0)) }
        let picked = entries.filter { pattern.matches($0.call) }
        return HTTPResponse(["count": picked.count, "dropped": dropped, "requests": picked.map(\.json)])
    }
}

extension JSON {
    fileprivate var withoutPasswords: JSON {
        if let array { return .array(array.map(\.withoutPasswords)) }
        guard let members else { return self }
        return .object(
            members.map { Member($0.key, $0.key.lowercased() == "password" ? "*".json : $0.value.withoutPasswords) })
    }
}
