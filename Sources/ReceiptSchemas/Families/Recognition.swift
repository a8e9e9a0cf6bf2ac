import ReceiptWire

/// One entry of `x-recognize`: a document is of the family if it bears enough of these marks.
struct RecognitionRule: Sendable {
    typealias Mark = (keys: [String], test: Test)

    struct Test: Sendable {
        /// The container that must be at the path, or nil for any scalar: a changed type should not hide a family.
        let container: Value.Kind?
        let range: ClosedRange<Double>?
        /// A hash of the text that the scalar must have.
        var constant: UInt64?

        func passes(at index: Int, of tape: Tape) -> Bool {
            if let container { return tape.kind(at: index) == container }
            if let constant { return tape.withSpan(at: index, StableHash.of(bytes:)) == constant }
            guard let range else { return !tape.isContainer(at: index) && tape.kind(at: index) != .null }
            return tape.withSpan(at: index, Int64.init(digits:)).map { range.contains(Double($0)) } ?? false
        }
    }

    let marks: [Mark]
    /// Top-level keys that show a document to be of some look-alike instead.
    let vetoes: [String]
    let least: Int
    let isWeak: Bool

    init(_ rule: SchemaText, types: ([String]) throws(SchemaError) -> [String]?) throws(SchemaError) {
        try rule.rejectKeys(outside: ["of", "atLeast", "weak", "unless"])
        vetoes = try rule["unless"]?.strings() ?? []
        marks = try rule.required("of").elements().map { mark throws(SchemaError) in
            let path = try (mark["path"] ?? mark).string()
            let keys = path.split(separator: ".", omittingEmptySubsequences: false).map(String.init)
            guard let types = try types(keys) else { throw mark.error("'\(path)' is not in the schema") }
            let least = try mark["minimum"]?.number() ?? -.infinity
            let test = Test(
                container: types == ["object"] ? .object : types == ["array"] ? .array : nil,
                range: mark["path"] == nil ? nil : least...max(least, try mark["maximum"]?.number() ?? .infinity),
                constant: mark["const"]?.json.scalarText?.utf8Bytes.withSpan(StableHash.of(bytes:)))
            return (keys, test)
        }
        least = try rule["atLeast"]?.count() ?? marks.count
        isWeak = try rule["weak"]?.boolean() ?? false
        guard marks.count < 64, least >= 1, least <= marks.count else {
            throw rule.error("expected up to 63 marks, and an atLeast from 1 to their number")
        }
    }
}

package struct Recognition: Sendable {
    package let family: Family
    /// The marks are few and ordinary enough to be columns of somebody's table.
    package let isWeak: Bool
}

/// Tries all the rules of all families in one pass over a document's keys.
struct Recognizer: Sendable {
    /// A key that marks lead to or through.
    private struct Step {
        var marks: Range<Int> = 0..<0
        var hasSteps: Bool = false
    }

    private typealias Mark = (rule: Int, bit: UInt64, test: RecognitionRule.Test)

    private static let vetoBit: Int = 63

    private let families: [FamilySource]
    private let rules: [(family: Int, least: Int, isWeak: Bool)]
    /// A step's number, in the scope of the step before it. Step 0 is the document.
    private let keys: KeyTable
    private var steps: [Step] = [Step()]
    private var marks: [Mark] = []

    /// `spelling` gives the form in which a mark's key is looked for.
    init(_ families: [FamilySource], spelling: (String) -> String = { $0 }) {
        let all = families.indices.flatMap { place in families[place].recognitionRules.map { (family: place, rule: $0) }
        }
        self.families = families
        rules = all.map { ($0.family, $0.rule.least, $0.rule.isWeak) }
        var numbers: [[String]: Int] = [[]: 0]
        var entries: [(scope: Int, key: String, value: Int)] = []
        var marksByStep: [Int: [Mark]] = [:]
        for (place, entry) in all.enumerated() {
            let vetoes = entry.rule.vetoes.map {
                (Self.vetoBit, (keys: [$0], test: RecognitionRule.Test(container: nil, range: nil)))
            }
            for (bit, mark) in entry.rule.marks.enumerated().map({ ($0, $1) }) + vetoes {
                var step = 0
                let markKeys = mark.keys.map(spelling)
                for length in 1...markKeys.count {
                    let path = Array(markKeys.prefix(length))
                    let scope = step
                    step = numbers[path] ?? steps.count
                    guard numbers.updateValue(step, forKey: path) == nil else { continue }
                    steps[scope].hasSteps = true
                    steps.append(Step())
                    entries.append((scope, markKeys[length - 1], step))
                }
                marksByStep[step, default: []].append((place, 1 << bit, mark.test))
            }
        }
        keys = KeyTable(entries)
        for (step, own) in marksByStep { steps[step].marks = marks.appendReturningRange(own) }
    }

    func recognize(_ document: Value) -> Recognition? {
        var borne = UnsharedArray<UInt64>(capacity: rules.count)
        borne.append(0, times: rules.count)
        keys.withLookup { keys in
            steps.withView { steps in
                marks.withView { marks in
                    document.document.withTape { tape in
                        Pass(tape: tape, keys: keys, steps: steps, marks: marks).visit(
                            document.index, as: 0, borne: &borne)
                    }
                }
            }
        }
        var best: (rule: Int, score: Int)?
        for index in rules.indices
        where borne[index] != 0 && borne[index] >> Self.vetoBit == 0
            && borne[index].nonzeroBitCount >= rules[index].least
        {
            let score = borne[index].nonzeroBitCount + (rules[index].isWeak ? 0 : 64)
            if score > best?.score ?? 0 { best = (index, score) }
        }
        return best.map { Recognition(family: families[rules[$0.rule].family].family, isWeak: rules[$0.rule].isWeak) }
    }

    /// The recognizer's tables, borrowed for one document.
    private struct Pass {
        let tape: Tape
        let keys: KeyTable.Lookup
        let steps: View<Step>
        let marks: View<Mark>

        /// `borne` has, for each rule, a bit for each of its marks that was met.
        func visit(_ index: Int, as step: Int, borne: inout UnsharedArray<UInt64>) {
            for place in steps[step].marks where marks[place].test.passes(at: index, of: tape) {
                borne[marks[place].rule] |= marks[place].bit
            }
            guard steps[step].hasSteps, tape.kind(at: index) == .object else { return }
            var key = index + 1
            let end = tape.end(of: index)
            while key < end {
                if let next = tape.withSpan(at: key, { keys.value(of: $0, in: step) }) {
                    visit(key + 1, as: next, borne: &borne)
                }
                key = tape.end(of: key + 1)
            }
        }
    }
}
