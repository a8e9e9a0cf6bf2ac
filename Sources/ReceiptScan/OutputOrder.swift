import Foundation

/// Lets threads write one at a time, in the order of their batches. After a failure, nothing more is written.
final class OutputOrder: @unchecked Sendable {
    private let condition: NSCondition = NSCondition()
    private var turn: Int = 0
    private var firstFailure: (any Error)?

    var failure: (any Error)? { condition.withLock { firstFailure } }

    func write(batch number: Int, by work: () throws -> Void) {
        condition.withLock {
            while turn != number { condition.wait() }
            do { if firstFailure == nil { try work() } } catch { firstFailure = error }
            turn += 1
            condition.broadcast()
        }
    }
}
