import ReceiptWire

extension Finding {
    /// Whose doing something probably is.
    package enum Side: String, Sendable, JSONConvertible {
        case store
        /// The team's app, server, export or configuration.
        case team = "yours"
        /// Whoever handed the records in, such as a forger.
        case sender
        case unknown
    }

    package var side: Side {
        let usual = subject.kind.row.side
        switch evidence.origin {
        case .segment where usual != .sender: return .team
        case .store where usual == .unknown: return .store
        default: break
        }
        // Without earlier days to compare with, a valid signature is the only sign that the store wrote it.
        let isFromStore = usual == .unknown && evidence.isSigned && evidence.before == nil
        return isFromStore && evidence.segments.count <= 1 ? .store : usual
    }
}
