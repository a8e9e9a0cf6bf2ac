import Foundation
import ReceiptWire

/// Whoever was reading standard output has gone, as `head` does.
struct ClosedPipe: Error {}

enum Terminal {
    static var usesColor: Bool {
        let environment = ProcessInfo.processInfo.environment
        return isatty(STDOUT_FILENO) == 1 && environment["NO_COLOR", default: ""].isEmpty
            && environment["TERM"] != "dumb"
    }

    /// Writes to standard output. Nobody being left to read it changes nothing.
    static func show(_ text: String) throws { try OutputFile.write(text, to: nil) }

    /// Writes a line to standard error.
    static func complain(_ message: String) { note("receiptwatch: \(message.printable)\n") }

    static func note(_ text: String) { try? FileHandle.standardError.write(contentsOf: Data(text.utf8)) }
}

extension Sequence<String> {
    /// Each on a line of its own.
    var asLines: String { map { $0 + "\n" }.joined() }
}
