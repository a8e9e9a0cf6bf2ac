import ReceiptHTTP
import ReceiptWire

/// Requests to one origin, over one connection, at the pace that the store allows, with retries.
final class HTTPClient {
    /// How long one request is waited for in all. A quota takes an hour to come back; other trouble passes or stays.
    private static let patienceWithQuota: Int = 3900
    private static let patienceWithServerErrors: Int = 63
    private static let patienceWithNetwork: Int = 3
    private static let longestBackOff: Int = 300
    /// A shorter wait is not worth a line of progress.
    private static let shortestWaitTold: Int = 10

    private let origin: Origin
    private let environment: PullEnvironment
    private let connection: HTTPConnection?
    private var quota: HourlyQuota = HourlyQuota()
    private var hasToldOfQuota: Bool = false

    init(_ origin: Origin, in environment: PullEnvironment) {
        self.origin = origin
        self.environment = environment
        // A proxy would see plain HTTP, tokens and all.
        connection = HTTPConnection(timeoutInSeconds: environment.timeoutInSeconds, usesProxy: !origin.isLoopback)
    }

    /// The body of a successful reply. `token` is asked before each attempt, as one may expire during a wait.
    func send(_ address: String, form: String? = nil, token: () throws -> String? = { nil }) throws -> Bytes {
        guard let connection else { throw PullError("catalog pull needs libcurl; install libcurl4") }
        let url = address.hasPrefix("/") ? origin.text + address : address
        guard url.hasPrefix(origin.text + "/") else {
            throw PullError("a reply points outside \(origin.text), and credentials go nowhere else")
        }
        let name = "\(form == nil ? "GET" : "POST") \(url.prefix { $0 != "?" })"
        keepToQuota()
        // By patience, so that a wait for the quota does not use up the patience with a server's error.
        var waited: [Int: Int] = [:]
        var backOff = 1
        while true {
            let reply = connection.request(
                url, header: "Authorization:" + (try token().map { " Bearer " + $0 } ?? ""), content: form)
            quota.noteReply(header: reply.header("x-rate-limit"), at: environment.now())
            if reply.failure == nil, (200..<300).contains(reply.status) { return reply.body }
            let cause =
                reply.failure ?? "status \(reply.status)\(Self.errorCode(in: reply.body).map { " (\($0))" } ?? "")"
            let pause = max(reply.retryAfter, backOff)
            let patience = Self.patience(after: reply)
            guard pause <= patience - waited[patience, default: 0] else {
                throw PullError("\(name): \(cause)\(Self.remedy(after: reply))", status: reply.status)
            }
            if pause >= Self.shortestWaitTold { environment.tell("\(cause); trying again in \(pause) seconds") }
            environment.wait(pause)
            waited[patience, default: 0] += pause
            backOff = min(2 * backOff, Self.longestBackOff)
        }
    }

    private static func patience(after reply: HTTPConnection.Reply) -> Int {
        guard reply.failure == nil else { return patienceWithNetwork }
        guard reply.status == 429 || reply.status >= 500 else { return 0 }
        return reply.status == 429 || reply.retryAfter > 0 ? patienceWithQuota : patienceWithServerErrors
    }

    /// `Session` has its own for a 401, once a new token has been refused too.
    private static func remedy(after reply: HTTPConnection.Reply) -> String {
        switch reply.status {
        case 403: "; check that the key has access to this app"
        case 429, 500...: "; pull again later"
        default: ""
        }
    }

    private func keepToQuota() {
        let pause = quota.pause(at: environment.now())
        guard pause > 0, let remaining = quota.remaining else { return }
        if !hasToldOfQuota {
            environment.tell("the key has \(remaining.counting("request")) left in this hour, so the pull slows down")
        }
        hasToldOfQuota = true
        environment.wait(pause)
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
    var urlEncoded: String { PercentEncoding.encode(self) }
}
