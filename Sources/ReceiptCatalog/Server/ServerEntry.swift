import ReceiptConfig
import ReceiptFindings
import ReceiptWire

/// One row of a server's catalog, still as text.
struct ServerEntry {
    private let values: [ServerField: Tree]
    let line: Int

    private static let nothings: Set<String> = ["", "-", "–", "—", "n/a", "#n/a", "na", "null", "none", "nan", "\\n"]

    init(_ values: [ServerField: Tree], line: Int) {
        self.values = values.filter { field, value in
            guard let text = value.text?.utf8Bytes.trimmed.text else { return !value.isNull }
            if field == .trial, text.lowercased() == "none" { return true }
            // NA is Namibia, and a product may be called anything.
            return field == .id || field == .territory ? !text.isEmpty : !Self.nothings.contains(text.lowercased())
        }
        self.line = line
    }

    var hasID: Bool { ServerField.ids.contains(where: values.keys.contains) }
    var writtenPrice: WrittenAmount? { values[.price]?.text.map(WrittenAmount.init) }

    private func read<Read>(_ field: ServerField, expecting expected: String = "one value", _ parse: (String) -> Read?)
        throws(TreeError) -> Read?
    {
        try values[field]?.parsed(expecting: "\(expected) for \(field.rawValue)") { parse($0.trimmingSpace) }
    }

    /// Whether the row is of a staging or test environment.
    private var isForTesting: Bool {
        values[.environment]?.text?.words.contains(where: Vocabulary.testEnvironments.contains) == true
            || values[.environment]?.text?.folded == "testflight"
    }

    /// One for each id and store that it names. A product of some other store gives none.
    func products(in path: String, usualMark: Character?, mapping: ServerMapping?) throws(TreeError) -> [Product] {
        guard hasID else { throw TreeError(line: line, "this product has no id") }
        guard let stores = try stores().nonEmpty else { return [] }
        let own: [(ServerField, Store?)] = [(.appleID, .apple), (.googleID, .google)].filter { values[$0.0] != nil }
        return try (own.nonEmpty ?? stores.map { (.id, $0) }).map { field, store throws(TreeError) in
            let parts = (try values[field]?.string() ?? "").split(
                separator: ":", maxSplits: 1, omittingEmptySubsequences: false
            ).map(String.init)
            var product = Product(id: parts[0], origin: Locator(source: path, line: values[field]?.line ?? line))
            product.store = store
            let plan = try read(.basePlan, \.self)
            product.basePlan = store == .apple ? nil : parts.dropFirst().first ?? plan
            try describe(&product, usualMark: usualMark, mapping: mapping)
            return product
        }
    }

    /// The stores that must each have the product. Nil stands for either.
    private func stores() throws(TreeError) -> [Store?] {
        guard let cell = values[.store] else { return [nil] }
        let words = cell.items.flatMap { ($0.text ?? "").split(whereSeparator: ",;/|+&".contains) }
        let named = try words.map { word throws(TreeError) -> [Store?] in
            switch String(word).folded {
            case "any", "either": return [nil]
            case "both", "all": return Store.allCases
            case let name where Seller(namedIn: [name]) == .otherProvider: return []
            default:
                let value = Tree(.scalar(String(word)), line: cell.line)
                return [try value.parsed(expecting: "apple, google or both for store", Store.init(spelled:))]
            }
        }.joined()
        return words.isEmpty ? [nil] : ([nil] + Store.allCases).filter(named.contains)
    }

    private func describe(_ product: inout Product, usualMark: Character?, mapping: ServerMapping?) throws(TreeError) {
        product.readType(try read(.type, \.self), meaning: ProductType.init(spelled:))
        product.isForTesting = isForTesting
        product.app = values[.app]?.text?.trimmingSpace
        if let trial = values[.trial] {
            product.trial = trial.text.flatMap { Trial(spelled: $0.trimmingSpace) }
            if product.trial == nil { product.unreadValues["trial"] = trial.text ?? "…" }
        }
        if !["0", "lifetime", "once", "onetime"].contains(values[.period]?.text?.folded) {
            product.period = try read(.period, expecting: "a length such as P1M, 1 month or 30", Period.init)
        }
        product.group = try read(.group) { $0.withoutThousandsMarks.withoutZeroFraction }
        product.entitlement = try read(.entitlement, \.self)
        product.level = try read(.level, expecting: "a whole number") { Int32($0.withoutZeroFraction) }.map {
            mapping?.isLargestLevelHighest == true ? -Int($0) : Int($0)
        }
        product.isFamilyShareable = try read(.familyShareable, expecting: "true or false", Bool.init(spelled:))
        let isActive = try read(.active, expecting: "true or false", Bool.init(spelled:))
        product.isRetired = try read(.retired, expecting: "true or false", Bool.init(spelled:)) ?? (isActive == false)
        product.territories = values[.territories].map { list in
            Set(list.items.compactMap(\.text).flatMap { $0.uppercased().split { !$0.isLetter } }.map(String.init))
        }
        guard let written = writtenPrice, let cell = values[.price] else { return }
        guard !written.isAmbiguous || usualMark != nil else {
            throw cell.error(
                "the price '\(cell.text ?? "")' could have a decimal mark or a thousands mark; write it with two decimals or none"
            )
        }
        let amount = try read(.price, expecting: "an amount such as 4.99") { _ in
            written.value(usualMark: usualMark, exponent: mapping?.priceExponent ?? 0)
        }
        let currency = try read(.currency, expecting: "a code such as USD") {
            $0.utf8.count == 3 ? $0.uppercased() : nil
        }
        let territory = try read(.territory) { $0.uppercased() }
        product.price = amount.map { Price($0, currency: currency ?? written.currency, territory: territory) }
        product.price?.hasDollarSign = cell.text?.contains("$") == true
    }
}

extension String {
    fileprivate var trimmingSpace: String {
        String(drop(while: \.isWhitespace).reversed().drop(while: \.isWhitespace).reversed())
    }

    /// Spreadsheets format a group's id like any large number.
    fileprivate var withoutThousandsMarks: String {
        let groups = split(omittingEmptySubsequences: false) { ",.'’".contains($0) || $0.isWhitespace }
        let isGrouped =
            groups.count > 2 && groups.dropFirst().allSatisfy { $0.count == 3 } && Int(groups.joined()) != nil
        return isGrouped ? groups.joined() : self
    }

    /// Data frames write a whole number as `1.0` once its column has a gap.
    fileprivate var withoutZeroFraction: String {
        hasSuffix(".0") && Int(dropLast(2)) != nil ? String(dropLast(2)) : self
    }
}
