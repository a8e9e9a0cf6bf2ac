import ReceiptFindings
import ReceiptProfile

/// A yes-or-no question about the members of a population, such as "does it have a price?".
struct Measure {
    /// Subgroups that are alike enough to be compared.
    typealias Stratum = [String?]
    /// Nil for a subgroup of which the question cannot be asked.
    typealias Question = @Sendable (Subgroup) -> (stratum: Stratum, isHit: Bool)?

    struct Answer {
        let series: Series
        let stratum: Stratum
        let isHit: Bool
    }

    let population: Population
    /// Completes "the share of customers …".
    let name: String
    let question: Question
    private(set) var answers: [Answer]
    let slotCount: Int
    /// The one slice that it is narrowed to.
    private(set) var slice: TrafficSlice?

    init(_ name: String, of population: Population, in observations: Observations, asking question: @escaping Question)
    {
        self.population = population
        self.name = name
        self.question = question
        slotCount = observations.days.count
        answers = (observations.populations[population] ?? []).compactMap { series in
            question(series.subgroup).map { Answer(series: series, stratum: $0.stratum, isHit: $0.isHit) }
        }
    }

    /// A measure whose figures were worked out, and are no counts of one population's subgroups.
    init(_ name: String, of flow: Observations.Flow, slotCount: Int, hits: [Series.Entry], misses: [Series.Entry]) {
        self.name = name
        self.slotCount = slotCount
        population = Population(clock: flow.clock, isSandbox: false, topic: .families)
        question = { _ in nil }
        answers = [(true, hits), (false, misses)].map { isHit, entries in
            let subgroup = Subgroup(label: .answer(isHit), recordFamily: flow.family)
            return Answer(series: Series(subgroup: subgroup, entries: entries), stratum: [], isHit: isHit)
        }
    }

    var strata: Set<Stratum> { Set(answers.map(\.stratum)) }

    /// Whether both answers occur, without which nothing can have changed.
    var varies: Bool { answers.contains(where: \.isHit) && !answers.allSatisfy(\.isHit) }

    func within(_ strata: Set<Stratum>) -> Measure {
        var part = self
        part.answers = answers.filter { strata.contains($0.stratum) }
        return part
    }

    /// Each stratum on its own, in an order that never varies.
    var byStratum: [Measure] {
        let groups = Dictionary(grouping: answers, by: \.stratum)
        return groups.sorted { $0.key.map { $0 ?? "\0" }.lexicographicallyPrecedes($1.key.map { $0 ?? "\0" }) }.map {
            _, answers in
            var part = self
            part.answers = answers
            return part
        }
    }

    func adding(misses: [Series.Entry]) -> Measure {
        var more = self
        let series = Series(subgroup: Subgroup(label: .answer(false), recordFamily: nil), entries: misses)
        if !misses.isEmpty { more.answers.append(Answer(series: series, stratum: [], isHit: false)) }
        return more
    }

    /// Only the records of one slice. Before `firstSlot`, all records stand in for it.
    func within(_ slice: TrafficSlice, from firstSlot: Int = 0) -> Measure {
        var part = within(Set(answers.filter { $0.series.entries.contains { $0.slices[slice] != nil } }.map(\.stratum)))
        part.slice = slice
        part.answers = part.answers.map { answer in
            let entries = answer.series.entries.compactMap { entry in
                entry.slot < firstSlot
                    ? entry : entry.slices[slice].map { Series.Entry(slot: entry.slot, $0, among: entry.customers) }
            }
            return Answer(
                series: Series(subgroup: answer.series.subgroup, entries: entries), stratum: answer.stratum,
                isHit: answer.isHit)
        }
        return part
    }

    /// Of customers, one for each slot.
    var shares: [Share] { shares { $0.customers } }
    var sharesOfRecords: [Share] { shares { $0.records } }

    private func shares(of size: (Series.Entry) -> Int) -> [Share] {
        var shares = [Share](repeating: .zero, count: slotCount)
        for answer in answers {
            answer.series.entries.withView { entries in
                for place in 0..<entries.count {
                    let size = size(entries[place])
                    shares[entries[place].slot] += Share(answer.isHit ? size : 0, of: size)
                }
            }
        }
        return shares
    }

    func entries(isHit: Bool, where isIncluded: (_ slot: Int) -> Bool) -> [Series.Entry] {
        answers.flatMap { $0.isHit == isHit ? $0.series.entries.filter { isIncluded($0.slot) } : [] }
    }

    var firstHit: Int? { answers.filter(\.isHit).flatMap { $0.series.entries.map(\.slot) }.min() }

    /// The most frequent property among the subgroups with one answer in some slots. Of equals, the first by name.
    func commonest<Property: Hashable>(
        isHit: Bool, in slots: Range<Int>, of property: (Subgroup) -> Property?, named name: (Property) -> String
    ) -> Property? {
        var counts: [Property: Int] = [:]
        for answer in answers where answer.isHit == isHit {
            guard let value = property(answer.series.subgroup) else { continue }
            for entry in answer.series.entries where slots.contains(entry.slot) {
                counts[value, default: 0] += entry.customers
            }
        }
        return counts.max { ($0.value, name($1.key)) < ($1.value, name($0.key)) }?.key
    }
}
