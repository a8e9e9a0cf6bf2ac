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

    /// One for each id that it has. A product of some other store gives none.
    func products(in path: String, usualMark: Character?, mapping: ServerMapping?) throws(TreeError) -> [Product] {
        guard hasID else { throw TreeError(line: line, "this product has no id") }
        let isForBoth = values[.store] == nil || ["both", "all", "any"].contains(values[.store]?.text?.folded)
        let isForOther = ["stripe", "web", "amazon", "huawei", "paddle", "steam", "roku"].contains(
            values[.store]?.text?.folded)
        guard !isForOther else { return [] }
        let store = isForBoth ? nil : try read(.store, expecting: "apple or google", Store.init(spelled:))
        let own: [(ServerField, Store?)] = [(.appleID, .apple), (.googleID, .google)].filter { values[$0.0] != nil }
        return try (own.nonEmpty ?? [(.id, store)]).map { field, store throws(TreeError) in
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

    private func describe(_ product: inout Product, usualMark: Character?, mapping: ServerMapping?) throws(TreeError) {
        product.type = try read(
            .type, expecting: "consumable, non_consumable, non_renewing, auto_renewable or one_time",
            ProductType.init(spelled:))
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
