import ReceiptWire

/// Apple's limit on the requests of one key in a rolling hour, as its `X-Rate-Limit` header reports it.
struct HourlyQuota {
    private static let hour: Int = 3600
    /// Other jobs may use the same key, so the pull asks again at least this often to see what has come free.
    private static let longestPause: Int = 60

    private var limit: Int?
    private(set) var remaining: Int?
    /// When this pull's requests of the last hour were made.
    private var requests: [Instant] = []

    /// The header is like `user-hour-lim:3500;user-hour-rem:500;`. Some replies lack it.
    mutating func noteReply(header: String?, at now: Instant) {
        let pairs = (header ?? "").utf8Bytes.split(separator: .semicolon).map { $0.split(separator: .colon) }
        func number(_ name: String) -> Int? {
            pairs.first { $0.first?.trimmed.text == name }?.last.flatMap { UInt32($0.trimmed.text) }.map(Int.init)
        }
        limit = number("user-hour-lim") ?? limit
        remaining = number("user-hour-rem") ?? remaining.map { max(0, $0 - 1) }
        requests = requests.drop { $0.adding(seconds: Self.hour) <= now } + [now]
    }

    /// The seconds to wait before the next request. The last tenth of the quota is spread over the time until the
    /// oldest request stops counting.
    func pause(at now: Instant) -> Int {
        guard let limit, let remaining, remaining * 10 <= limit, let oldest = requests.first else { return 0 }
        let secondsUntilFree = Self.hour - Int((now.milliseconds - oldest.milliseconds) / 1000)
        return min(Self.longestPause, max(0, secondsUntilFree) / (remaining + 1) + 1)
    }
}
