import ReceiptFindings
import ReceiptScan
import ReceiptWire

/// Things of one sort that can be compared from day to day.
struct Population: Hashable {
    enum Topic: Hashable {
        /// The objects at a path. They are told apart by shape; everything else by a label.
        case objects(family: String, path: String)
        case order(family: String, path: String)
        case signer(family: String)
        case digest(family: String)
        /// Whether records have an unusual encoding.
        case encoding(family: String, name: String)
        case families
        case environments
        /// Whether records have a kind of fault.
        case fault(Fault)
    }

    enum Fault: String, CaseIterable {
        case unreadable, unrecognized, empty
        case badSignature = "bad-signature"
        case foreignApp = "foreign-app"
    }

    /// Days by different clocks are never compared.
    let clock: CellKey.Clock?
    /// Records that name no environment, such as error bodies, count as production's.
    var isSandbox: Bool
    let topic: Topic

    var environment: String { isSandbox ? "sandbox" : "production" }
}

/// One kind of member of a population, with the circumstances that decide what is usual for it.
struct Sighting: Hashable {
    /// The labels of a population that is a question.
    static let yes: String = "yes"
    static let no: String = "no"

    var shape: Shape?
    var label: String = ""
    let app: String?
    let carrier: String?
    let stratum: String?
    let holding: CellKey.Holding?
    let isSigned: Bool
}

/// How often a sighting was made.
struct Series {
    struct Entry {
        let slot: Int
        let segment: String?
        let tally: Tally
    }

    let sighting: Sighting
    var entries: [Entry] = []
}

/// A profile, rearranged from cells into series over time.
struct Observations {
    /// The day of each slot. With a baseline, the first slot is all of that, and undated records have the next.
    let days: [Day?]
    let hasFixedBaseline: Bool
    private(set) var populations: [Population: [Series]] = [:]

    private var places: [Population: [Sighting: Int]] = [:]

    init(of profile: Profile, baseline: Profile? = nil) {
        hasFixedBaseline = baseline != nil
        let leading: [Day?] = hasFixedBaseline ? [nil, nil] : []
        days = leading + profile.days.sorted()
        let slots = Dictionary(zip(days, 0...)) { _, last in last }
        if let baseline { add(baseline) { _ in 0 } }
        add(profile) { slots[$0] }
    }

    private mutating func add(_ profile: Profile, slot slotOfDay: (Day?) -> Int?) {
        var signedLead: [String?: Int] = [:]
        for (key, cell) in profile.cells where key.isBelievable {
            signedLead[key.family, default: 0] += key.signature == .valid ? cell.records : -cell.records
        }
        for (key, cell) in profile.cells where key.environment != "xcode" {
            guard let slot = slotOfDay(key.day) else { continue }
            let isHearsay = key.signature == .unsigned && signedLead[key.family] ?? 0 > 0
            for (topic, shape, label, tally) in cell.sightings(under: key, showsTheStore: !key.isStale && !isHearsay) {
                let population = Population(
                    clock: hasFixedBaseline ? nil : key.clock,
                    isSandbox: key.environment == "sandbox" && topic != .environments,
                    topic: topic)
                let sighting = Sighting(
                    shape: shape, label: label, app: key.app, carrier: key.family, stratum: key.stratum,
                    holding: key.holding,
                    isSigned: key.signature == .valid)
                populations[population, default: []][place(of: sighting, in: population)].entries.append(
                    Series.Entry(slot: slot, segment: key.segment, tally: tally))
            }
        }
    }

    private mutating func place(of sighting: Sighting, in population: Population) -> Int {
        if let known = places[population]?[sighting] { return known }
        let place = populations[population]?.count ?? 0
        places[population, default: [:]][sighting] = place
        populations[population, default: []].append(Series(sighting: sighting))
        return place
    }
}

extension Cell {
    fileprivate typealias Seen = (topic: Population.Topic, shape: Shape?, label: String, tally: Tally)

    fileprivate func sightings(under key: CellKey, showsTheStore: Bool) -> [Seen] {
        var seen = Population.Fault.allCases.flatMap { answers(to: .fault($0), yes: tally(of: $0)) }
        guard key.isBelievable, let family = key.family else { return seen }
        let all = Tally(count: records, example: shapes.values.compactMap(\.example).min())
        seen += [(.families, nil, family, all), (.environments, nil, key.environment ?? "production", all)]
        guard showsTheStore else { return seen }

        if overflow[.shapes] == nil { seen += shapes.map { (.objects(family: $0.family, path: $0.path), $0, "", $1) } }
        for (signing, tally) in signers where overflow[.signers] == nil {
            seen.append((.signer(family: signing.family), nil, signing.signer.fingerprint, tally))
            seen.append((.digest(family: signing.family), nil, signing.signer.digest, tally))
        }
        for (trait, tally) in traits where trait.topic == .order {
            seen.append((.order(family: trait.family, path: trait.path), nil, trait.value, tally))
        }
        for name in key.signature == .valid ? Trait.encodings : [] {
            let tally = traits.first { $0.key.topic == .encoding && $0.key.family == family && $0.key.value == name }?
                .value
            seen += answers(to: .encoding(family: family, name: name), yes: tally ?? Tally())
        }
        return seen
    }

    private func answers(to question: Population.Topic, yes: Tally) -> [Seen] {
        let no = Tally(count: records - yes.count, example: nil)
        return [(question, nil, Sighting.yes, yes), (question, nil, Sighting.no, no)].filter { $0.tally.count > 0 }
    }

    private func tally(of fault: Population.Fault) -> Tally {
        guard fault != .empty else { return Tally(count: verdicts[.empty] ?? 0, example: nil) }
        let found = issues.filter { fault.kinds.contains($0.key.subject.kind) }.values
        return Tally(count: min(records, found.reduce(0) { $0 + $1.count }), example: found.flatMap(\.examples).min())
    }
}

extension Population.Fault {
    /// The findings that records with this fault raise one by one.
    var kinds: [Finding.Kind] {
        switch self {
        case .unreadable: [.unreadable]
        case .unrecognized: [.unrecognized]
        case .empty: []
        case .badSignature: [.invalidSignature, .untrustedSignature]
        case .foreignApp: [.foreignApp]
        }
    }
}
