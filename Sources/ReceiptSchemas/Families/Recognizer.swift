import ReceiptWire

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
