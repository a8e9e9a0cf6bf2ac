import ReceiptWire

/// One entry of `x-recognize`: a document is of the family if it bears enough of these marks.
struct RecognitionRule: Sendable {
    struct Mark: Sendable {
        let keys: [String]
        /// The container that must be at the path, or nil for any scalar: a changed type should not hide a family.
        let container: Value.Kind?
        let range: ClosedRange<Double>?

        func isBorne(by member: Value) -> Bool {
            guard let value = keys.dropFirst().reduce(member, { $0?[$1] }) else { return false }
            if let container { return value.kind == container }
            guard let range else { return !value.isContainer && value.kind != .null }
            return value.integer.map { range.contains(Double($0)) } ?? false
        }
    }

    let marks: [Mark]
    let least: Int
    let isWeak: Bool

    init(_ rule: SchemaText, field: (String) -> Field?) throws(SchemaError) {
        try rule.rejectKeys(outside: ["of", "atLeast", "weak"])
        marks = try rule.required("of").elements().map { mark throws(SchemaError) in
            let path = try (mark["path"] ?? mark).string()
            guard let types = field(path)?.types.choices else { throw mark.error("'\(path)' is not in the schema") }
            let least = try mark["minimum"]?.number() ?? -.infinity
            return Mark(
                keys: path.split(separator: ".", omittingEmptySubsequences: false).map(String.init),
                container: types == [.object] ? .object : types == [.array] ? .array : nil,
                range: mark["path"] == nil ? nil : least...max(least, try mark["maximum"]?.number() ?? .infinity))
        }
        least = try rule["atLeast"]?.count() ?? marks.count
        isWeak = try rule["weak"]?.boolean() ?? false
        guard marks.count <= 64, least >= 1, least <= marks.count else {
            throw rule.error("expected up to 64 marks, and an atLeast from 1 to their number")
        }
    }
}

package struct Recognition: Sendable {
    package let family: Family
    /// The marks are few and ordinary enough to be columns of somebody's table.
    package let isWeak: Bool
}

/// Tries all the rules of all families in one pass over a document's top-level keys.
struct Recognizer: Sendable {
    private let rules: [(family: Family, rule: RecognitionRule)]
    private let keys: KeyTable
    private let marksByKey: [[(rule: Int, mark: Int)]]

    init(_ families: [Family]) {
        rules = families.flatMap { family in family.recognitionRules.map { (family, $0) } }
        var places: [String: [(rule: Int, mark: Int)]] = [:]
        for (ruleIndex, entry) in rules.enumerated() {
            for (markIndex, mark) in entry.rule.marks.enumerated() {
                places[mark.keys[0], default: []].append((ruleIndex, markIndex))
            }
        }
        keys = KeyTable(Array(places.keys))
        marksByKey = Array(places.values)
    }

    func recognize(_ document: Value) -> Recognition? {
        var borne = [UInt64](repeating: 0, count: rules.count)
        for (key, value) in document.members {
            guard let position = key.withSpan(keys.position) else { continue }
            for (rule, mark) in marksByKey[position] where rules[rule].rule.marks[mark].isBorne(by: value) {
                borne[rule] |= 1 << mark
            }
        }
        var best: (rule: Int, score: Int)?
        for index in rules.indices where borne[index].nonzeroBitCount >= rules[index].rule.least {
            let score = borne[index].nonzeroBitCount + (rules[index].rule.isWeak ? 0 : 64)
            if score > best?.score ?? 0 { best = (index, score) }
        }
        return best.map { Recognition(family: rules[$0.rule].family, isWeak: rules[$0.rule].rule.isWeak) }
    }
}
