import Foundation
import ReceiptScan
import ReceiptWire
import Synchronization

/// One line on standard error, redrawn a few times a second.
final class ProgressBar: ScanProgress {
    private static let width: Int = 30
    private static let interval: Duration = .milliseconds(100)
    private static let clearLine: String = "\r\u{1B}[K"

    private let lastDrawn: Mutex<ContinuousClock.Instant?> = Mutex(nil)

    /// Fails unless standard error is a terminal.
    init?() {
        guard isatty(STDERR_FILENO) == 1 else { return nil }
    }

    func show(bytes: Int, of totalBytes: Int, records: Int) {
        let isDue = lastDrawn.withLock { last in
            guard last.map({ $0.duration(to: .now) >= Self.interval }) ?? true else { return false }
            last = .now
            return true
        }
        guard isDue else { return }
        var line = "\(records.counting("record")), \((bytes >> 20).grouped) MiB"
        if totalBytes > 0 {
            let done = min(bytes, totalBytes)
            let bar = String(repeating: "#", count: done * Self.width / totalBytes).padded(to: Self.width)
            line = "[\(bar)] \(done * 100 / totalBytes)%  " + line
        }
        Terminal.note(Self.clearLine + line)
    }

    func finish() { Terminal.note(Self.clearLine) }
}
