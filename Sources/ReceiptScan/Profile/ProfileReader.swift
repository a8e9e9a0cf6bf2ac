import ReceiptFindings
import ReceiptFormats
import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

package struct ProfileError: Error, Equatable, CustomStringConvertible {
    package let description: String
}

/// Reads stored profiles. One reader can read many, and then parses a shape that they share only once.
package struct ProfileReader {
    private let schemas: SchemaSet
    private var knownShapes: [Bytes: Shape] = [:]

    package init(schemas: SchemaSet) { self.schemas = schemas }

    package static func isProfile(_ start: Bytes) -> Bool { start.hasPrefix("{\"profile_version\":") }

    package mutating func read(_ stored: Bytes) throws(ProfileError) -> Profile {
        guard Self.isProfile(stored) else { throw ProfileError(description: "this is not a profile") }
        var lines = Lines(rest: stored)
        do throws(Damage) {
            let heading = try Entry(lines.next())
            let version = try heading.count("profile_version")
            guard version <= Profile.formatVersion else { throw .newerFormat(version) }
            var shapes: [Shape] = []
            for _ in 0..<(try heading.count("shapes")) { shapes.append(try shape(lines.next())) }
            var profile = Profile()
            for _ in 0..<(try heading.count("cells")) {
                let entry = try Entry(lines.next())
                let key = try Self.key(entry)
                let cell = try cell(entry, shapes: shapes)
                if let earlier = profile.cells.updateValue(cell, forKey: key) { profile.cells[key]?.merge(earlier) }
            }
            guard lines.rest.isBlank else { throw .expected("the end of the profile; use merge to add profiles up") }
            return profile
        } catch {
            switch error {
            case .expected(let thing):
                throw ProfileError(description: "the profile is damaged: line \(lines.number): expected \(thing)")
            case .newerFormat(let version):
                throw ProfileError(
                    description:
                        "the profile has format \(version), and this release reads up to \(Profile.formatVersion); upgrade receiptwatch"
                )
            }
        }
    }

    private func path(_ stored: String, of family: String?) -> String {
        family.flatMap { schemas[$0] }?.path(forStored: stored) ?? stored
    }

    private mutating func shape(_ line: Bytes) throws(Damage) -> Shape {
        if let known = knownShapes[line] { return known }
        let entry = try Entry(line)
        let family = try entry.text("family")
        let stored = try entry.text("path")
        let isRenamed = schemas[family]?.envelope == .pkcs7
        let members = try entry.list("members").map { member throws(Damage) in
            let name = try member.text("name")
            return Shape.Member(
                name: isRenamed ? String(path(stored.member(name), of: family).split(separator: ".").last ?? "") : name,
                spelling: try member.parsed("spelling", Spelling.init(name:)),
                width: member.value["width"]?.integer.map(Int.init), value: member["value"])
        }
        let shape = Shape(family: family, path: path(stored, of: family), members: members)
        knownShapes[Bytes(Array(line))] = shape
        return shape
    }

    private static func key(_ entry: Entry) throws(Damage) -> CellKey {
        CellKey(
            day: try entry.optional("day", Day.init(stored:)), clock: try entry.optional("clock", CellKey.Clock.init),
            isStale: entry["stale"] == "true", app: entry["app"], isForeign: entry["foreign"] == "true",
            family: entry["family"], environment: entry["environment"],
            signature: try entry.optional("signature", Signature.State.init), segment: entry["segment"],
            stratum: entry["stratum"], holding: try entry.optional("holding", CellKey.Holding.init))
    }

    private func cell(_ entry: Entry, shapes: [Shape]) throws(Damage) -> Cell {
        var cell = Cell()
        cell.verdicts = try entry.counts("verdicts", Verdict.init)
        cell.versions = try entry.counts("versions") { $0 }
        cell.overflow = try entry.counts("overflow", Bound.init)
        cell.largestRecord = try entry.count("largest_record")
        for item in entry.list("shapes") {
            let number = try item.count("shape")
            guard number < shapes.count else { throw .expected("the number of a shape") }
            cell.shapes[shapes[number]] = try item.tally()
        }
        for item in entry.list("traits") {
            let family = try item.text("family")
            let trait = Trait(
                topic: try item.parsed("topic", Trait.Topic.init), family: family,
                path: path(try item.text("path"), of: family), value: try item.text("value"))
            cell.traits[trait] = try item.tally()
        }
        for item in entry.list("signers") {
            let signer = Report.Signer(
                fingerprint: try item.text("fingerprint"), name: try item.text("name"),
                expires: try item.parsed("expires", Day.init(stored:)), digest: try item.text("digest"))
            cell.signers[Signing(family: try item.text("family"), signer: signer)] = try item.tally()
        }
        for item in entry.list("products") {
            cell.products[try item.text("id")] = ProductTally(
                purchases: try item.count("purchases"), renewals: try item.count("renewals"),
                latestPurchase: try item.optional("latest_purchase", Day.init(stored:)),
                latestExpiry: try item.optional("latest_expiry", Day.init(stored:)), example: item.example)
        }
        for item in entry.list("issues") {
            let subject = Finding.Subject(
                try item.parsed("kind", Finding.Kind.init), family: item["family"],
                path: item["path"].map { path($0, of: item["family"]) }, value: item["value"])
            var tally = IssueTally()
            tally.count = try item.count("count")
            tally.details = try item.counts("details") { $0 }
            tally.examples = item.list("examples").compactMap { Locator($0.value.json) }
            let consumers = item.list("consumers").map(\.value.text)
            cell.issues[Issue(subject: subject, isSigned: item["signed"] == "true", consumers: consumers)] = tally
        }
        return cell
    }
}

extension Day {
    /// Release 0.1.0 could store the day after the year 9999, and the day before the year 0.
    fileprivate init?(stored text: String) {
        switch text {
        case "10000-01-01": self.init("9999-12-31")
        case "00-1-12-31": self.init("0000-01-01")
        default: self.init(text)
        }
    }
}

private enum Damage: Error {
    case expected(String)
    case newerFormat(Int)
}

private struct Lines {
    var rest: Bytes
    var number: Int = 0

    mutating func next() throws(Damage) -> Bytes {
        number += 1
        guard !rest.isEmpty else { throw .expected("more lines; it is cut off") }
        let line = rest[..<(rest.position(of: .newline) ?? rest.endIndex)]
        rest = rest.dropFirst(line.count + 1)
        return line
    }
}

/// An object of a stored profile, whose readers say what they missed.
private struct Entry {
    /// Far above any real count, and low enough that no sum of them overflows.
    private static let largestCount: Int64 = 1 << 44

    let value: Value

    init(_ value: Value) { self.value = value }

    init(_ line: Bytes) throws(Damage) {
        do { value = try Document.json(line).root } catch { throw .expected(error.expected) }
    }

    subscript(key: String) -> String? { value[key]?.text }

    func list(_ key: String) -> [Entry] { value[key]?.elements.map(Entry.init) ?? [] }

    func text(_ key: String) throws(Damage) -> String { try parsed(key) { $0 } }

    func count(_ key: String) throws(Damage) -> Int { try Self.count(value[key], named: key) }

    var example: Locator? { value["example"].flatMap { Locator($0.json) } }

    func tally() throws(Damage) -> Tally {
        Tally(count: try count("count"), example: example)
    }

    func parsed<Parsed>(_ key: String, _ parse: (String) -> Parsed?) throws(Damage) -> Parsed {
        guard let parsed = self[key].flatMap(parse) else { throw .expected("a valid '\(key)'") }
        return parsed
    }

    func optional<Parsed>(_ key: String, _ parse: (String) -> Parsed?) throws(Damage) -> Parsed? {
        value[key] == nil ? nil : try parsed(key, parse) as Parsed
    }

    func counts<Key: Hashable>(_ key: String, _ parse: (String) -> Key?) throws(Damage) -> [Key: Int] {
        var counts: [Key: Int] = [:]
        guard let object = value[key] else { return counts }
        for (name, count) in object.members {
            guard let parsed = parse(name.text) else { throw .expected("known names in '\(key)'") }
            counts[parsed] = try Self.count(count, named: key)
        }
        return counts
    }

    private static func count(_ value: Value?, named key: String) throws(Damage) -> Int {
        guard let count = value?.integer, (0...largestCount).contains(count) else {
            throw .expected("a count in '\(key)'")
        }
        return Int(count)
    }
}
