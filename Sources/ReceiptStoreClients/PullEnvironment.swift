import ReceiptWire

/// What a pull needs from the outside world.
package struct PullEnvironment {
    package var now: () -> Instant
    package var wait: (_ seconds: Int) -> Void
    /// Shows a line of progress.
    package var tell: (String) -> Void = { _ in }
    package var timeoutInSeconds: Int = 60

    package init(now: @escaping () -> Instant, wait: @escaping (_ seconds: Int) -> Void) {
        self.now = now
        self.wait = wait
    }
}
