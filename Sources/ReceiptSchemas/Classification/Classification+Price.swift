extension Classification {
    /// By ISO 4217. All other currencies have hundredths.
    private static let currenciesWithoutFraction: Set<String> = [
        "BIF", "CLP", "DJF", "GNF", "ISK", "JPY", "KMF", "KRW", "PYG", "RWF", "UGX", "VND", "VUV", "XAF", "XOF", "XPF",
    ]
    private static let currenciesWithThousandths: Set<String> = ["BHD", "IQD", "JOD", "KWD", "LYD", "OMR", "TND"]

    /// A purchase's price in thousandths of its currency, in whichever parts its store gives it.
    package func milliunits(of entity: Int) -> Int64? {
        var sum: Double?
        for role in Role.ofPrice where has(role, of: entity) {
            guard let part = integer(role, of: entity).map(Double.init) ?? text(role, of: entity).flatMap(Double.init)
            else { continue }
            sum = (sum ?? 0) + part * milliunits(inOne: role, of: entity)
        }
        return sum.flatMap { Int64(exactly: $0.rounded()) }
    }

    private func milliunits(inOne role: Role, of entity: Int) -> Double {
        switch role {
        case .priceUnits: return 1e3
        case .priceHundredths: return 10
        case .priceMicros: return 1e-3
        case .priceNanos: return 1e-6
        case .priceMinorUnits:
            let currency = text(.currency, of: entity)?.uppercased() ?? ""
            return Self.currenciesWithoutFraction.contains(currency)
                ? 1e3 : Self.currenciesWithThousandths.contains(currency) ? 1 : 10
        default: return 1
        }
    }
}
