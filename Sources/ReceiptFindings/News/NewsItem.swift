import ReceiptWire

/// Something that is different since the last run. It holds its own words, since it may be sent on a later night.
package struct NewsItem: Equatable, Sendable, JSONConvertible {
    package enum Change: String, Sendable, JSONConvertible {
        /// A step of the run failed.
        case problem
        case new, regressed, escalating, resolved
        /// No step fails any more.
        case complete
    }

    package let change: Change
    package let day: Day
    /// What happened, in a sentence or two.
    package let message: String
    /// Only a finding has these.
    package var id: String?
    package var kind: String?
    package var severity: Severity?
    /// Since when, whom it affects, whose side it is on, and what to do.
    package var details: String?

    package init(_ change: Change, on day: Day, message: String) {
        self.change = change
        self.day = day
        self.message = message
    }

    package var json: JSON {
        JSON(omittingNil: [
            "change": change, "day": day, "id": id, "kind": kind, "severity": severity, "message": message,
            "details": details,
        ])
    }

    package init?(_ json: JSON) {
        guard let change = json["change"]?.string.flatMap(Change.init), let day = json["day"]?.string.flatMap(Day.init),
            let message = json["message"]?.string
        else { return nil }
        self.init(change, on: day, message: message)
        id = json["id"]?.string
        kind = json["kind"]?.string
        severity = json["severity"]?.string.flatMap(Severity.init)
        details = json["details"]?.string
    }
}
