import Foundation
import ReceiptWire

/// A place in a schema file, whose readers fail with that place.
struct SchemaText {
    /// The way from the top of the file. It is spelled out only on demand, which is nearly always for an error.
    private indirect enum Location {
        case top
        case step(from: Location, key: String)

        var pointer: String { if case .step(let parent, let key) = self { parent.pointer + "/" + key } else { "" } }
    }

    var json: JSON
    private var location: Location = .top

    init(json: JSON) { self.json = json }

    private init(_ json: JSON, at key: String, in parent: SchemaText) {
        self.json = json
        location = .step(from: parent.location, key: key)
    }

    var pointer: String { location.pointer }

    subscript(key: String) -> SchemaText? { json[key].map { SchemaText($0, at: key, in: self) } }

    func error(_ cause: String) -> SchemaError { SchemaError(at: pointer, cause) }

    func required(_ key: String) throws(SchemaError) -> SchemaText {
        guard let member = self[key] else { throw error("'\(key)' is missing") }
        return member
    }

    func string() throws(SchemaError) -> String { try unwrap(json.string, "a string") }
    func boolean() throws(SchemaError) -> Bool { try unwrap(json.boolean, "true or false") }
    func number() throws(SchemaError) -> Double { try unwrap(json.double, "a number") }
    func day() throws(SchemaError) -> Day { try unwrap(json.string.flatMap(Day.init), "a date such as 2026-11-20") }

    func count() throws(SchemaError) -> Int {
        try unwrap(json.double.flatMap { $0 >= 0 ? Int(exactly: $0) : nil }, "a whole number, 0 or more")
    }

    func elements() throws(SchemaError) -> [SchemaText] {
        try unwrap(json.array, "a list").enumerated().map { SchemaText($1, at: String($0), in: self) }
    }

    func members() throws(SchemaError) -> [(key: String, value: SchemaText)] {
        try unwrap(json.members, "an object").map {
            ($0.key, SchemaText($0.value, at: $0.key, in: self))
        }
    }

    /// A list of strings, or a single one.
    func strings() throws(SchemaError) -> [String] {
        if let single = json.string { return [single] }
        return try elements().map { element throws(SchemaError) in try element.string() }
    }

    /// One of a closed set of words.
    func choice<Choice: NamedChoice>() throws(SchemaError) -> Choice { try choice(named: string()) }

    func choice<Choice: NamedChoice>(named name: String) throws(SchemaError) -> Choice {
        guard let choice = Choice.allCases.first(where: { $0.name == name }) else {
            throw error("'\(name)' is not one of \(Choice.allCases.map(\.name).joined(separator: ", "))")
        }
        return choice
    }

    func rejectKeys(outside allowed: Set<String>) throws(SchemaError) {
        guard let key = try unwrap(json.members, "an object").first(where: { !allowed.contains($0.key) })?.key else {
            return
        }
        throw error("'\(key)' is not supported\(key.suggestion(among: allowed))")
    }

    /// What a JSON pointer in a URI fragment, such as `#/$defs/id`, leads to from here.
    func following(_ fragment: some StringProtocol) -> SchemaText? {
        JSONPointer.keys(in: fragment)?.reduce(self) { place, key in
            guard place?.json.array != nil, let items = try? place?.elements() else { return place?[key] }
            return Int(key).flatMap { items.indices.contains($0) ? items[$0] : nil }
        }
    }

    private func unwrap<Wanted>(_ value: Wanted?, _ expected: String) throws(SchemaError) -> Wanted {
        guard let value else { throw error("expected \(expected)") }
        return value
    }
}
