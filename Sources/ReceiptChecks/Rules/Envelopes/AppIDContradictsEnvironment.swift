enum AppIDContradictsEnvironment: DocumentRule {
    static let info: RuleInfo = RuleInfo(
        id: "app-id-contradicts-environment", strength: .firm,
        statement: "A receipt has the App Store's number for the app exactly if it is from production.",
        breach: "The app's number does not fit the receipt's environment.",
        consequence: "A server could mistake a test purchase for a real one.",
        source: "Held by all 57 signed receipts of the sample. Xcode writes 0 too.",
        scope: .apple,
        keptBy: [.init("A receipt from the sandbox.", mint: "apple.app-receipt --set receipt_type=ProductionSandbox")],
        brokenBy: [.init("Production without a number.", mint: "apple.app-receipt --set adam_id=0")])

    static func check(_ contents: Contents) -> Outcome {
        guard let number = contents.integer(.appAppleID), let environment = contents.document.environment else {
            return .notApplicable
        }
        return .broken(
            if: (number != 0) != (environment == .production), [contents[.appAppleID], contents[.environment]])
    }
}
