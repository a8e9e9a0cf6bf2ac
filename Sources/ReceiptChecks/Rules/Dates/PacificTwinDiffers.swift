import ReceiptWire

enum PacificTwinDiffers: TwinsRule {
    static let info: RuleInfo = RuleInfo(
        id: "pacific-twin-differs", strength: .firm,
        statement: "A date's Pacific twin is the same moment on the clocks of Los Angeles.",
        breach: "The Pacific spelling of a date is a different moment.",
        consequence: "A server that reads it has the wrong time.",
        source: "Held by all 2,591 dates of the sample. A fixed offset of eight hours fits only half of them.",
        tolerance: "None. Despite its name, the twin follows daylight saving time.",
        keptBy: [
            .init(
                "A date in summer time.", mint: "apple.verify-response --set receipt.original_purchase_date=2026-07-01")
        ],
        brokenBy: [
            .init(
                "It is an hour off.",
                mint: "apple.verify-response --set 'receipt.request_date_pst:=\"2026-11-19 17:00:00 "
                    + "America/Los_Angeles\"'")
        ])

    static func check(_ date: SpelledDate) -> Outcome {
        guard let clock = date.twins.pacificClock, let moment = date.epoch ?? date.text,
            let offset = PacificTime.secondsFromGMT(at: moment)
        else { return .notApplicable }
        return .broken(
            if: clock.wholeSeconds != moment.wholeSeconds + Int64(offset),
            date.references(to: date.fields.pacific, date.epoch == nil ? date.fields.text : date.fields.epoch))
    }
}
