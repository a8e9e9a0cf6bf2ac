import ReceiptConfig
import ReceiptWire

/// Time to let pass.
enum Pause: Sendable {
    case seconds(Int)
    case period(Period)
    case until(Instant)

    init(_ tree: Tree) throws(TreeError) {
        self = try tree.parsed(expecting: "a time such as 3 days, 1 month, 2 hours or 2026-11-20") { text in
            if let instant = Instant(written: text) { return .until(instant) }
            guard let match = text.lowercased().wholeMatch(of: /([0-9]{1,9}) ?(second|minute|hour)s?/) else {
                return Period(withUnit: text).map(Pause.period)
            }
            return Int(match.1).map { .seconds($0 * (match.2 == "hour" ? 3600 : match.2 == "minute" ? 60 : 1)) }
        }
    }

    func end(from start: Instant) -> Instant {
        switch self {
        case .seconds(let seconds): start.adding(seconds: seconds)
        case .period(let period): start.adding(period)
        case .until(let instant): instant
        }
    }
}

extension Tree {
    func length() throws(TreeError) -> Period {
        try parsed(expecting: "a length such as 3 days or 1 month") {
            Period(withUnit: $0).flatMap { $0.isEmpty ? nil : $0 }
        }
    }
}

extension Period {
    /// Stricter than a catalog, where `30` is days and `1m` a month. On a clock they could be seconds and minutes.
    fileprivate init?(withUnit text: String) {
        guard text.lowercased().wholeMatch(of: /[0-9]+ ?(d|w|(day|week|month|year)s?)|p[0-9dwmy]+/) != nil else {
            return nil
        }
        self.init(text)
    }
}
