import CCurl
import Foundation
import ReceiptWire

/// Makes requests through libcurl, for one thread at a time. Redirects are not followed, since they could lead a token elsewhere.
package final class HTTPConnection {
    package struct Reply {
        package let status: Int
        package let body: Bytes
        /// The seconds of `Retry-After`, or 0.
        package let retryAfter: Int
        /// Why no whole reply came.
        package let failure: String?
        fileprivate let head: Bytes

        /// The value of a header, whose name is given in lower case.
        package func header(_ name: String) -> String? {
            let pairs = head.split(separator: .newline).map { $0.split(separator: .colon, maxSplits: 1) }
            return pairs.last { $0.count == 2 && $0[0].text.lowercased() == name }?[1].trimmed.text
        }
    }

    private final class Buffer {
        var bytes: [UInt8] = []
    }

    private static let largestBody: Int = 256 << 20
    /// The first handle sets libcurl up, which before 7.84 no two threads may do at once.
    private static let isAvailable: Bool = rw_open().map(rw_close) != nil

    private let curl: UnsafeMutableRawPointer
    private let timeoutInSeconds: Int
    private let usesProxy: Bool

    /// Nil if libcurl is not installed.
    package init?(timeoutInSeconds: Int, usesProxy: Bool) {
        guard Self.isAvailable, let curl = rw_open() else { return nil }
        self.curl = curl
        self.timeoutInSeconds = timeoutInSeconds
        self.usesProxy = usesProxy
    }

    deinit { rw_close(curl) }

    /// A POST if there is a `content`, and otherwise a GET. A `header` without a value is not sent.
    package func request(_ url: String, header: String, content: String?) -> Reply {
        let (head, body) = (Buffer(), Buffer())
        rw_reset(curl)
        rw_set_text(curl, CURLOPT_URL, url)
        rw_set_text(curl, CURLOPT_USERAGENT, "receiptwatch")
        rw_set_text(curl, CURLOPT_ACCEPT_ENCODING, "")
        // libcurl itself knows only the file of the system on which it was built.
        if let roots = ProcessInfo.processInfo.environment["SSL_CERT_FILE"]?.nonEmpty {
            rw_set_text(curl, CURLOPT_CAINFO, roots)
        }
        if !usesProxy { rw_set_text(curl, CURLOPT_PROXY, "") }
        if let content { rw_set_text(curl, CURLOPT_COPYPOSTFIELDS, content) }
        rw_set_number(curl, CURLOPT_TIMEOUT, timeoutInSeconds)
        rw_set_number(curl, CURLOPT_NOSIGNAL, 1)
        let receive: curl_write_callback = { start, _, count, context in
            guard let buffer = context.map({ Unmanaged<Buffer>.fromOpaque($0) })?.takeUnretainedValue(),
                buffer.bytes.count < HTTPConnection.largestBody
            else { return 0 }
            buffer.bytes += UnsafeRawBufferPointer(start: start, count: count)
            return count
        }
        let failure = rw_perform(
            curl, header, receive, Unmanaged.passUnretained(body).toOpaque(), Unmanaged.passUnretained(head).toOpaque())
        return Reply(
            status: rw_status(curl), body: body.bytes[...], retryAfter: rw_retry_after(curl),
            failure: failure.map { String(cString: $0) }, head: head.bytes[...])
    }
}
