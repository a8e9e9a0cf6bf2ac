import CCurl
import Foundation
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
        guard let parts = URLComponents(string: address), let host = parts.percentEncodedHost?.lowercased(),
            parts.user == nil
        else { return nil }
        isLoopback = ["127.0.0.1", "localhost", "[::1]"].contains(host)
        guard let scheme = parts.scheme, scheme == "https" || (scheme == "http" && isLoopback), !host.isEmpty else {
            return nil
        }
        text = "\(scheme)://\(host)" + (parts.port.map { ":\($0)" } ?? "")
    }
}

/// What a pull needs from the outside world.
package struct Surroundings {
    package var now: () -> Instant
    package var wait: (_ seconds: Int) -> Void
    package var timeoutInSeconds: Int = 60

    package init(now: @escaping () -> Instant, wait: @escaping (_ seconds: Int) -> Void) {
        self.now = now
        self.wait = wait
    }
}

/// Requests to one origin, over one connection. Redirects are not followed, since they could lead a token elsewhere.
final class HTTPClient {
    private final class Body {
        var bytes: [UInt8] = []
    }

    private static let mostAttempts: Int = 7
    private static let longestWait: Int = 3600
    private static let largestBody: Int = 256 << 20

    private let origin: Origin
    private let surroundings: Surroundings
    private let curl: UnsafeMutableRawPointer? = rw_open()

    init(_ origin: Origin, in surroundings: Surroundings) {
        self.origin = origin
        self.surroundings = surroundings
    }

    deinit { if curl != nil { rw_close(curl) } }

    /// The body of a successful reply. `token` is asked before each attempt, as one may expire during a wait.
    func send(_ address: String, form: String? = nil, token: () throws -> String? = { nil }) throws -> Bytes {
        guard curl != nil else { throw PullError("catalog pull needs libcurl, which is not installed") }
        let url = address.hasPrefix("/") ? origin.text + address : address
        guard url.hasPrefix(origin.text + "/") else {
            throw PullError("a reply points outside \(origin.text), and credentials go nowhere else")
        }
        let name = "\(form == nil ? "GET" : "POST") \(url.prefix { $0 != "?" })"
        var attempt = 0
        while true {
            attempt += 1
            let (status, body, failure) = perform(url, form: form, token: try token())
            if failure == nil, (200..<300).contains(status) { return body }
            let pause = failure == nil ? max(rw_retry_after(curl), 1 << (attempt - 1)) : 1 << (attempt - 1)
            let mayPass = failure == nil ? status == 429 || status >= 500 : attempt < 3
            guard mayPass, attempt < Self.mostAttempts, pause <= Self.longestWait else {
                throw PullError(
                    "\(name): \(failure ?? "status \(status)\(Self.errorCode(in: body).map { " (\($0))" } ?? "")")",
                    status: status)
            }
            surroundings.wait(pause)
        }
    }

    private func perform(_ url: String, form: String?, token: String?) -> (status: Int, body: Bytes, failure: String?) {
        let body = Body()
        rw_reset(curl)
        rw_set_text(curl, CURLOPT_URL, url)
        rw_set_text(curl, CURLOPT_USERAGENT, "receiptwatch")
        rw_set_text(curl, CURLOPT_ACCEPT_ENCODING, "")
        // A proxy would see plain HTTP, tokens and all.
        if origin.isLoopback { rw_set_text(curl, CURLOPT_PROXY, "") }
        if let form { rw_set_text(curl, CURLOPT_COPYPOSTFIELDS, form) }
        rw_set_number(curl, CURLOPT_TIMEOUT, surroundings.timeoutInSeconds)
        rw_set_number(curl, CURLOPT_NOSIGNAL, 1)
        let receive: curl_write_callback = { start, _, count, context in
            guard let body = context.map({ Unmanaged<Body>.fromOpaque($0) })?.takeUnretainedValue(),
                body.bytes.count < HTTPClient.largestBody
            else { return 0 }
            body.bytes += UnsafeRawBufferPointer(start: start, count: count)
            return count
        }
        let failure = rw_perform(
            curl, "Authorization:" + (token.map { " Bearer " + $0 } ?? ""), receive,
            Unmanaged.passUnretained(body).toOpaque())
        return (rw_status(curl), body.bytes[...], failure.map { String(cString: $0) })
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
