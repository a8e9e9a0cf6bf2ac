import ReceiptFindings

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
    /// Completes "the share of records …".
    let name: String
    let question: Question
    private(set) var answers: [Answer]
    private let slotCount: Int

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

    /// One for each slot.
    var shares: [Share] {
        var shares = [Share](repeating: .zero, count: slotCount)
        for answer in answers {
            for entry in answer.series.entries {
                shares[entry.slot] += Share(answer.isHit ? entry.tally.count : 0, of: entry.tally.count)
            }
        }
        return shares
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
                counts[value, default: 0] += entry.tally.count
            }
        }
        return counts.max { ($0.value, name($1.key)) < ($1.value, name($0.key)) }?.key
    }
}
