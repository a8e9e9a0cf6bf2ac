import ReceiptSchemas
import ReceiptWire

/// Why a record could not be read. It never quotes the record.
package struct Unreadable: Error, Sendable, CustomStringConvertible {
    package let cause: UnreadableCause
    /// Where reading stopped and what was expected there.
    package let place: String?
    /// Whether what could be read is the start of a receipt.
    package internal(set) var resemblesReceipt: Bool

    package init(_ cause: UnreadableCause, place: String? = nil, resemblesReceipt: Bool = false) {
        self.cause = cause
        self.place = place
        self.resemblesReceipt = resemblesReceipt
    }

    init(_ error: WireError, in format: String, resemblesReceipt: Bool = true) {
        let cause: UnreadableCause =
            switch error.code {
            case .truncated: .cutOff
            case .malformed: .malformed
            case .tooDeep: .tooDeep
            case .tooLarge: .tooLarge
            }
        self.init(cause, place: "\(format): \(error)", resemblesReceipt: resemblesReceipt)
    }

    package var description: String { cause.prose + (place.map { " (\($0))" } ?? "") }
}

extension UnreadableCause {
    package var prose: String {
        switch self {
        case .cutOff: "it is cut off"
        case .interrupted: "other text interrupts it, as when a logger splits a long line"
        case .malformed: "it is damaged"
        case .placeholder: "a placeholder stands where the receipt should be, as a scrubber leaves"
        case .htmlPage: "it is an HTML or XML page, probably a proxy's error"
        case .notAReceipt: "it is in no encoding of a receipt"
        case .tooLarge: "it is over the limit of \(Limits.recordBytes >> 20) MiB, or holds too many values"
        case .tooDeep: "it is nested more than \(Limits.nesting) levels deep"
        case .tooManyWrappers: "it is inside too many wrappers or signed documents"
        case .unclosedQuote: "its row opens a quote and does not close it"
        case .shortRow: "its row ends before the receipt's column"
        }
    }
}

/// Runs a parser of `format`, and turns its failure into the record's.
@inline(__always)
func reading<Result>(_ format: String, _ parse: () throws(WireError) -> Result) throws(Unreadable) -> Result {
    do { return try parse() } catch { throw Unreadable(error, in: format) }
}
