import ReceiptSchemas
import ReceiptWire

/// Why a stored profile cannot be read.
enum ProfileDamage: Error {
    case expected(String)
    case newerFormat(Int)
}

/// The line of one cell, with what its statistics need to read their parts of it.
struct StoredCell {
    let object: StoredObject
    /// By their numbers.
    let shapes: [Shape]
    let schemas: SchemaSet

    let names: NameCache

    func shape(of item: StoredObject) throws(ProfileDamage) -> Shape {
        let number = try item.count("shape")
        guard number < shapes.count else { throw .expected("the number of a shape") }
        return shapes[number]
    }

    func name(_ value: Value?) throws(ProfileDamage) -> String {
        guard let value, value.kind == .string else { throw .expected("a name") }
        return names.text(of: value)
    }

    /// Format 1 has a cell for each segment. The segments that did not fit share one.
    var segment: String? { object["segment"].flatMap { $0 == Profile.others ? nil : $0 } }
    var isOfOtherSegments: Bool { object["segment"] == Profile.others }
}

/// Gives equal names one string, since the same products come on every day of a history.
final class NameCache {
    /// Swift keeps a string of up to so many bytes without memory of its own.
    private static let longestInline: Int = 15

    private var known: [UInt64: String] = [:]

    func text(of value: Value) -> String {
        let hash = value.withSpan { $0.count > Self.longestInline ? StableHash.of(bytes: $0) : nil }
        guard let hash else { return value.text }
        if var name = known[hash], name.withUTF8({ name in value.withSpan { $0.holdsSameBytes(as: name.span) } }) {
            return name
        }
        let name = value.text
        known[hash] = name
        return name
    }
}

extension Profile {
    /// Far above any real count, and low enough that no sum of them overflows.
    package static let largestCount: Int = 1 << 44
}

/// An object of a stored profile, whose readers say what they missed.
struct StoredObject {
    let value: Value

    init(_ value: Value) { self.value = value }

    init(_ line: Bytes) throws(ProfileDamage) {
        do { value = try Document.json(line).root } catch { throw .expected(error.expected) }
    }

    subscript(key: String) -> String? { value[key]?.text }

    func list(_ key: String) -> [StoredObject] { value[key]?.elements.map(StoredObject.init) ?? [] }

    func text(_ key: String) throws(ProfileDamage) -> String { try parsed(key) { $0 } }

    func count(_ key: String) throws(ProfileDamage) -> Int { try Self.count(value[key], named: key) }

    func optionalCount(_ key: String) throws(ProfileDamage) -> Int? { value[key] == nil ? nil : try count(key) }
    var example: Locator? { value["example"].flatMap { Locator($0.json) } }

    func isTrue(_ key: String) -> Bool { value[key]?.json == .boolean(true) }

    func parsed<Parsed>(_ key: String, _ parse: (String) -> Parsed?) throws(ProfileDamage) -> Parsed {
        guard let parsed = self[key].flatMap(parse) else { throw .expected("a valid '\(key)'") }
        return parsed
    }

    func optional<Parsed>(_ key: String, _ parse: (String) -> Parsed?) throws(ProfileDamage) -> Parsed? {
        value[key] == nil ? nil : try parsed(key, parse) as Parsed
    }

    func counts<Key: Hashable>(_ key: String, _ parse: (String) -> Key?) throws(ProfileDamage) -> [Key: Int] {
        var counts: [Key: Int] = [:]
        guard let object = value[key] else { return counts }
        for (name, count) in object.members {
            guard let parsed = parse(name.text) else { throw .expected("known names in '\(key)'") }
            counts[parsed] = try Self.count(count, named: key)
        }
        return counts
    }

    /// A list of so many counts, or none if the key is absent.
    func counts(_ key: String, exactly length: Int) throws(ProfileDamage) -> [Int] {
        guard let list = value[key] else { return [] }
        var counts: [Int] = []
        for item in list.elements { counts.append(try Self.count(item, named: key)) }
        guard counts.count == length else { throw .expected("\(length) counts in '\(key)'") }
        return counts
    }

    static func count(_ value: Value?, named key: String) throws(ProfileDamage) -> Int {
        guard let count = value?.integer, (0...Int64(Profile.largestCount)).contains(count) else {
            throw .expected("a count in '\(key)'")
        }
        return Int(count)
    }
}

extension Day {
    /// Release 0.1.0 could store the day after the year 9999, and the day before the year 0.
    init?(stored text: String) {
        switch text {
        case "10000-01-01": self.init("9999-12-31")
        case "00-1-12-31": self.init("0000-01-01")
        default: self.init(text)
        }
    }
}
