enum DateTwinMissing: TwinsRule {
    static let info: RuleInfo = RuleInfo(
        id: "date-twin-missing", strength: .firm,
        statement: "A date comes in all its spellings: as text, in milliseconds and in Pacific time.",
        breach: "A date lacks one of its three spellings.",
        consequence: "A server that reads that spelling finds no date.",
        source: "Held by all 2,591 dates of the sample.",
        scope: .apple,
        keptBy: [.init("A response as Apple sends it.", mint: "apple.verify-response")],
        brokenBy: [
            .init(
                "The Pacific spelling is gone.",
                mint: "apple.verify-response --unset 'receipt.in_app[].purchase_date_pst'")
        ])

    static func check(_ date: SpelledDate) -> Outcome {
        let values = date.twins.values
        if values.text != nil, values.epoch != nil, values.pacific != nil { return .kept }
        let fields = date.fields
        let missing = date.references(
            to: values.text == nil ? fields.text : nil, values.epoch == nil ? fields.epoch : nil,
            values.pacific == nil ? fields.pacific : nil)
        return .broken(if: !missing.isEmpty, missing)
    }
}
