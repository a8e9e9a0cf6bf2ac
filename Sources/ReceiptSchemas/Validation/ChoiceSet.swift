/// A small set of the cases of an enum, as bits.
package struct ChoiceSet<Choice: NamedChoice & RawRepresentable<UInt8>>: Sendable {
    private let bits: UInt64

    init(_ choices: some Sequence<Choice>) { bits = choices.reduce(0) { $0 | 1 << $1.rawValue } }

    @inline(__always)
    init(where isMember: (Choice) -> Bool) {
        bits = Choice.allCases.reduce(0) { isMember($1) ? $0 | 1 &<< UInt64($1.rawValue) : $0 }
    }

    @inline(__always)
    package func contains(_ choice: Choice) -> Bool { bits &>> UInt64(choice.rawValue) & 1 != 0 }
    package var choices: [Choice] { Choice.allCases.filter(contains) }
    package var isEmpty: Bool { bits == 0 }

    init(_ text: SchemaText) throws(SchemaError) {
        self.init(try text.strings().map { name throws(SchemaError) -> Choice in try text.choice(named: name) })
    }
}
