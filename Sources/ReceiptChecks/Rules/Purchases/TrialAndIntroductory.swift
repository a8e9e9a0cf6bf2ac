enum TrialAndIntroductory: PurchaseRule {
    static let info: RuleInfo = RuleInfo(
        id: "trial-and-introductory", strength: .firm,
        statement: "A period is not both a free trial and an introductory price.",
        breach: "The period is both a free trial and an introductory price.",
        consequence: "A server could not tell whether the customer has paid.",
        source: "Held by all 626 periods of the sample that say both.",
        keptBy: [.init("A free trial.", mint: "apple.app-receipt --set 'in_app[].is_trial_period=1'")],
        brokenBy: [
            .init(
                "Both at once.",
                mint: "apple.app-receipt --set 'in_app[].is_trial_period=1' --set 'in_app[].is_in_intro_offer_period=1'"
            )
        ])

    static func check(_ purchase: Purchase) -> Outcome {
        guard purchase.flag(.isIntroductory) == true, let isTrial = purchase.flag(.isTrial) else {
            return .notApplicable
        }
        return .broken(if: isTrial, [purchase[.isTrial], purchase[.isIntroductory]])
    }
}
