import ReceiptHTTP
import ReceiptWire

/// Why a pull failed. It holds no credential, and of a reply only the store's error code.
package struct PullError: Error, CustomStringConvertible {
    package let description: String
    /// The HTTP status, if the store answered.
    var status: Int?

    init(_ description: String, status: Int? = nil) {
        self.description = description
        self.status = status
    }
}

/// A scheme, host and port that credentials may be sent to.
package struct Origin: Sendable {
    /// Without a final slash.
    let text: String
    fileprivate let isLoopback: Bool

    /// Of any address. Fails unless that is HTTPS, or plain HTTP to this machine.
    package init?(_ address: String) {
        guard let parsed = WebAddress(address), parsed.isPrivate else { return nil }
        text = parsed.origin
        isLoopback = parsed.isLoopback
    }
}

/// What a pull needs from the outside world.
package struct PullEnvironment {
    package var now: () -> Instant
    package var wait: (_ seconds: Int) -> Void
    package var timeoutInSeconds: Int = 60

    package init(now: @escaping () -> Instant, wait: @escaping (_ seconds: Int) -> Void) {
        self.now = now
        self.wait = wait
    }
}

/// Requests to one origin, over one connection, with retries.
final class HTTPClient {
    private static let mostAttempts: Int = 7
    private static let longestWait: Int = 3600

    private let origin: Origin
    private let environment: PullEnvironment
    private let connection: HTTPConnection?

    init(_ origin: Origin, in environment: PullEnvironment) {
        self.origin = origin
        self.environment = environment
        // A proxy would see plain HTTP, tokens and all.
        connection = HTTPConnection(timeoutInSeconds: environment.timeoutInSeconds, usesProxy: !origin.isLoopback)
    }

    /// The body of a successful reply. `token` is asked before each attempt, as one may expire during a wait.
    func send(_ address: String, form: String? = nil, token: () throws -> String? = { nil }) throws -> Bytes {
        guard let connection else { throw PullError("catalog pull needs libcurl, which is not installed") }
        let url = address.hasPrefix("/") ? origin.text + address : address
        guard url.hasPrefix(origin.text + "/") else {
            throw PullError("a reply points outside \(origin.text), and credentials go nowhere else")
        }
        let name = "\(form == nil ? "GET" : "POST") \(url.prefix { $0 != "?" })"
        var attempt = 0
        while true {
            attempt += 1
            let reply = connection.request(
                url, header: "Authorization:" + (try token().map { " Bearer " + $0 } ?? ""), content: form)
            let status = reply.status
            let body = reply.body
            let failure = reply.failure
            if failure == nil, (200..<300).contains(status) { return body }
            let pause = failure == nil ? max(reply.retryAfter, 1 << (attempt - 1)) : 1 << (attempt - 1)
            let mayPass = failure == nil ? status == 429 || status >= 500 : attempt < 3
            guard mayPass, attempt < Self.mostAttempts, pause <= Self.longestWait else {
                throw PullError(
                    "\(name): \(failure ?? "status \(status)\(Self.errorCode(in: body).map { " (\($0))" } ?? "")")",
                    status: status)
            }
            environment.wait(pause)
        }
    }

    /// A reply's prose may echo the request, so only a code that looks like one is shown.
    private static func errorCode(in body: Bytes) -> String? {
        let reply = try? JSON(parsing: body)
        let code = (reply?["errors"]?.array?.first?["code"] ?? reply?["error"]?["status"] ?? reply?["error"])?.string
        return code.flatMap {
            $0.utf8.count <= 48 && $0.utf8.allSatisfy { $0.isLetter || $0 == .underscore || $0 == .dot } ? $0 : nil
        }
    }
}

extension String {
    /// The text as one part of a path or query.
    var urlEncoded: String {
        utf8.map { $0.isAlphanumeric || "-._~".utf8.contains($0) ? String(Unicode.Scalar($0)) : "%" + Hex.encode($0) }
            .joined()
    }
}
