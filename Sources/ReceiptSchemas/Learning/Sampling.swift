import ReceiptWire

/// What samples showed at one path.
package struct Sampling: Sendable {
    /// How many values there were, and in how many of the objects around them. They differ where a name repeats.
    var count: Int = 0
    var presence: Int = 0
    var types: Set<JSONType> = []
    var scalars: ScalarSampling = ScalarSampling()
    var objectCount: Int = 0
    /// In the order in which they first came.
    var members: [(name: String, sampling: Sampling)] = []
    /// None or one each: of a list's items, and of the members whose keys are data.
    var items: [Sampling] = []
    var others: [Sampling] = []
    /// Whether it is a name of XML or a form that came more than once in some object. All else is then of its items.
    var isRepeated: Bool = false
    var syntax: Syntax = .json

    private var places: [String: Int] = [:]

    private static let mostMembers: Int = 500

    package init() {}

    package var sampleCount: Int { count }

    package mutating func add(_ value: Value) {
        presence += 1
        syntax = value.document.syntax
        guard syntax != .json, value.kind == .array else { return addOne(value) }
        isRepeated = true
        for element in value.elements { addOne(element) }
    }

    private mutating func addOne(_ value: Value) {
        count += 1
        types.insert(JSONType(value))
        switch value.kind {
        case .object:
            objectCount += 1
            // A key that is there twice is still in only one object.
            var seen: Set<String> = []
            for (key, member) in value.members where seen.insert(key.text).inserted {
                update(memberNamed: key.text) { $0.add(member) }
            }
        case .array:
            if items.isEmpty, !value.isEmpty { items = [Sampling()] }
            for element in value.elements { items[0].add(element) }
        case .null:
            break
        default:
            scalars.add(value)
        }
    }

    mutating func update(memberNamed name: String, _ change: (inout Sampling) -> Void) {
        if let place = places[name] { return change(&members[place].sampling) }
        guard name.maskedIfData != .mask, members.count < Self.mostMembers else {
            if others.isEmpty { others = [Sampling()] }
            return change(&others[0])
        }
        places[name] = members.count
        members.append((name, Sampling()))
        change(&members[members.count - 1].sampling)
    }

    mutating func merge(_ other: Sampling) {
        count += other.count
        presence += other.presence
        objectCount += other.objectCount
        types.formUnion(other.types)
        scalars.merge(other.scalars)
        isRepeated = isRepeated || other.isRepeated
        syntax = other.syntax
        for (name, member) in other.members { update(memberNamed: name) { $0.merge(member) } }
        items = Self.merged(items + other.items)
        others = Self.merged(others + other.others)
    }

    static func merged(_ all: [Sampling]) -> [Sampling] {
        all.first.map { first in [all.dropFirst().reduce(into: first) { $0.merge($1) }] } ?? []
    }

    var alwaysThere: [String] { members.filter { $0.sampling.presence == objectCount }.map(\.name) }

    var typeNames: JSON { types.inSchema }
}

extension Set<JSONType> {
    /// As `type` lists them.
    package var inSchema: JSON {
        let names = subtracting(contains(.number) ? [.integer] : []).sorted { $0.rawValue > $1.rawValue }.map(\.name)
        return names.count == 1 ? names[0].json : names.json
    }
}
