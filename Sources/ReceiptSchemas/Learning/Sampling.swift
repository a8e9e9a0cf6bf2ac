import ReceiptWire

/// What samples showed at one path.
package struct Sampling: Sendable {
    private(set) var count: Int = 0
    private(set) var types: Set<JSONType> = []
    private(set) var spellings: Set<Spelling> = []
    /// How often each scalar came, or nil once there were too many for an enum.
    private(set) var values: [JSON: Int]? = [:]
    /// Whether every number, and every string of digits, could be a time in this century, in milliseconds.
    private(set) var mayBeMillis: Bool = true
    private(set) var mayBeSeconds: Bool = true
    private(set) var objectCount: Int = 0
    /// In the order in which they first came.
    private(set) var members: [(name: String, sampling: Sampling)] = []
    /// None or one each: of a list's items, and of the members whose keys are data.
    private(set) var items: [Sampling] = []
    private(set) var others: [Sampling] = []

    private var places: [String: Int] = [:]

    private static let mostValues: Int = 16
    private static let mostMembers: Int = 500

    package init() {}

    package var sampleCount: Int { count }

    package mutating func add(_ value: Value) {
        count += 1
        types.insert(JSONType(value))
        spellings.insert(Spelling(of: value, as: .described))
        switch value.kind {
        case .object:
            objectCount += 1
            // A key that is there twice is still in only one object.
            var seen: Set<String> = []
            for (key, member) in value.members where seen.insert(key.text).inserted { add(member, named: key.text) }
        case .array:
            if items.isEmpty, !value.isEmpty { items = [Sampling()] }
            for element in value.elements { items[0].add(element) }
        case .null:
            break
        default:
            mayBeMillis =
                mayBeMillis && value.integer.map { (946_684_800_000..<4_102_444_800_000).contains($0) } == true
            mayBeSeconds = mayBeSeconds && value.integer.map { (946_684_800..<4_102_444_800).contains($0) } == true
            values?[value.json, default: 0] += 1
            if let count = values?.count, count > Self.mostValues { values = nil }
        }
    }

    private mutating func add(_ member: Value, named name: String) {
        if let place = places[name] { return members[place].sampling.add(member) }
        if name.maskedIfData == "*" || members.count == Self.mostMembers {
            if others.isEmpty { others = [Sampling()] }
            return others[0].add(member)
        }
        places[name] = members.count
        members.append((name, Sampling()))
        members[members.count - 1].sampling.add(member)
    }
}
