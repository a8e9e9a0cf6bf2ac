import ReceiptWire

enum DateTwinMissing: TwinsRule {
    static let info: RuleInfo = RuleInfo(
        id: "date-twin-missing", strength: .firm,
        statement: "A date comes in all its spellings: as text, in milliseconds and in Pacific time.",
        breach: "A date lacks one of its three spellings.",
        consequence: "A server that reads that spelling finds no date.",
        source: "Held by all 2,591 dates of the sample.",
        tolerance: "A date before 2012 may come as text alone.",
        scope: .apple,
        keptBy: [.init("A response as Apple sends it.", mint: "apple.verify-response")],
        brokenBy: [
            .init(
                "The Pacific spelling is gone.",
                mint: "apple.verify-response --unset 'receipt.in_app[].purchase_date_pst'")
        ])

    /// 2012-01-01.
    private static let firstDayOfTwins: Day = Day(number: 15_340)

    static func check(_ date: SpelledDate) -> Outcome {
        let isGiven = date.twins.isGiven
        if isGiven.text, isGiven.epoch, isGiven.pacific { return .kept }
        guard isGiven.text || isGiven.epoch || isGiven.pacific else { return .notApplicable }
        if !isGiven.epoch, !isGiven.pacific, date.text.map({ $0.day < firstDayOfTwins }) == true {
            return .notApplicable
        }
        let fields = date.fields
        let missing = date.references(
            to: isGiven.text ? nil : fields.text, isGiven.epoch ? nil : fields.epoch,
            isGiven.pacific ? nil : fields.pacific)
        return .broken(if: !missing.isEmpty, missing)
    }
}
