enum DateTwinsDiffer: TwinsRule {
    static let info: RuleInfo = RuleInfo(
        id: "date-twins-differ", strength: .firm,
        statement: "A date in text is the same moment as its twin in milliseconds.",
        breach: "The two spellings of one date are different moments.",
        consequence: "Two services that read different spellings disagree on when a purchase began or ends.",
        source: "Held by all 2,591 dates of the sample.",
        tolerance: "The milliseconds are cut down to the second, and never rounded.",
        keptBy: [
            .init(
                "The milliseconds have a fraction of a second.",
                mint: "apple.verify-response --set 'receipt.request_date_ms:=\"1795132800999\"'")
        ],
        brokenBy: [
            .init(
                "The milliseconds are eight days early.",
                mint: "apple.verify-response --set 'latest_receipt_info[].expires_date_ms:=\"1797033600000\"'")
        ])

    static func check(_ date: SpelledDate) -> Outcome {
        guard let text = date.text, let epoch = date.epoch else { return .notApplicable }
        return .broken(
            if: text.wholeSeconds != epoch.wholeSeconds, date.references(to: date.fields.epoch, date.fields.text))
    }
}
