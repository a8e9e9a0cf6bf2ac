enum StorefrontMismatch: PurchaseRule {
    static let info: RuleInfo = RuleInfo(
        id: "storefront-mismatch", strength: .firm,
        statement: "A storefront's code and its id come together, and name one country.",
        breach: "The storefront's code or its id is missing, or they name different countries.",
        consequence: "A server would book the sale, or its tax, in the wrong country.",
        source: "Held by all 17 signed transactions of the sample that have a storefront.",
        tolerance: "The id is compared only for USA, AUS, JPN and CHN, whose ids the sample shows.",
        scope: .apple,
        keptBy: [.init("Japan.", mint: "apple.transaction --set storefront=JPN --set storefrontId=143462")],
        brokenBy: [
            .init("The id is gone.", mint: "apple.transaction --unset storefrontId"),
            .init("The United States with Japan's id.", mint: "apple.transaction --set storefrontId=143462"),
        ])

    private static func id(of code: String) -> Int64? {
        switch code {
        case "USA": 143_441
        case "AUS": 143_460
        case "JPN": 143_462
        case "CHN": 143_465
        default: nil
        }
    }

    static func check(_ purchase: Purchase) -> Outcome {
        guard purchase.hasField(for: .storefrontID), purchase.has(.storefront) || purchase.has(.storefrontID) else {
            return .notApplicable
        }
        let id = purchase.integer(.storefrontID)
        let knownID = purchase.text(.storefront).flatMap(Self.id(of:))
        let isHalf = purchase.has(.storefront) != purchase.has(.storefrontID)
        let isWrongID = knownID != nil && knownID != id
        return .broken(if: isHalf || isWrongID, [purchase[.storefrontID], purchase[.storefront]])
    }
}
