/// Some of the rules, by their places in `Rules.all`.
package struct RuleSet: OptionSet, Sendable {
    static let firm: RuleSet = RuleSet { $0.strength == .firm }

    package let rawValue: UInt128

    package init(rawValue: UInt128) { self.rawValue = rawValue }

    @inline(__always)
    init(number: Int) { rawValue = 1 &<< number }

    init(where isMember: (RuleInfo) -> Bool) {
        self.init(Rules.infos.indices.filter { isMember(Rules.infos[$0]) }.map(RuleSet.init(number:)))
    }

    package var ids: [String] {
        Rules.infos.indices.filter { contains(RuleSet(number: $0)) }.map { Rules.infos[$0].id }
    }
}
