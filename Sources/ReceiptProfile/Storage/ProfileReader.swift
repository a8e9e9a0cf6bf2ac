import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

package struct ProfileError: Error, Equatable, CustomStringConvertible {
    package let description: String
}

/// Reads stored profiles. One reader can read many, and then parses a shape that they share only once.
package struct ProfileReader {
    /// The paid prices of earlier days are not read. In a year of history they take longer than the products.
    package var paymentsSince: Day?

    private let schemas: SchemaSet
    private let names: NameCache = NameCache()
    private var knownShapes: [Bytes: Shape] = [:]

    package init(schemas: SchemaSet) { self.schemas = schemas }

    package static func isProfile(_ start: Bytes) -> Bool { start.hasPrefix("{\"profile_version\":") }

    package mutating func read(_ stored: Bytes) throws(ProfileError) -> Profile {
        guard Self.isProfile(stored) else { throw ProfileError(description: "this is not a profile") }
        var lines = Lines(rest: stored)
        do throws(ProfileDamage) {
            let heading = try StoredObject(lines.next())
            let version = try heading.count("profile_version")
            guard version <= Profile.formatVersion else { throw .newerFormat(version) }
            var shapes: [Shape] = []
            for _ in 0..<(try heading.count("shapes")) { shapes.append(try shape(lines.next())) }
            var profile = Profile()
            for _ in 0..<(try heading.count("cells")) {
                let object = try StoredObject(lines.next())
                let key = try Self.key(object)
                let cell = try cell(object, of: key.day, shapes: shapes)
                profile.add(cell, under: key)
            }
            guard lines.rest.isBlank else { throw .expected("the end of the profile; use merge to add profiles up") }
            return profile
        } catch {
            switch error {
            case .expected(let thing):
                throw ProfileError(
                    description:
                        "the profile is damaged: line \(lines.number): expected \(thing); make it again from its dump")
            case .newerFormat(let version):
                throw ProfileError(
                    description:
                        "the profile has format \(version), and this release reads up to \(Profile.formatVersion); upgrade receiptwatch"
                )
            }
        }
    }

    private mutating func shape(_ line: Bytes) throws(ProfileDamage) -> Shape {
        if let known = knownShapes[line] { return known }
        let shape = try Shape(stored: StoredObject(line), schemas: schemas)
        // A copy, since the line is a slice that would keep its whole profile in memory.
        knownShapes[Bytes(Array(line))] = shape
        return shape
    }

    private static func key(_ object: StoredObject) throws(ProfileDamage) -> CellKey {
        CellKey(
            day: try object.optional("day", Day.init(stored:)), clock: try object.optional("clock", CellKey.Clock.init),
            isStale: object.isTrue("stale"), app: object["app"], isForeign: object.isTrue("foreign"),
            family: object["family"], environment: try object.optional("environment", StoreEnvironment.init(rawValue:)),
            signature: try object.optional("signature", Signature.State.init),
            stratum: object["stratum"], namedStore: object["store"],
            purchaseKind: try object.optional("holding", CellKey.PurchaseKind.init))
    }

    private func cell(_ object: StoredObject, of day: Day?, shapes: [Shape]) throws(ProfileDamage) -> Cell {
        var cell = Cell()
        let stored = StoredCell(object: object, shapes: shapes, schemas: schemas, names: names)
        let wantsPayments = if let day, let paymentsSince { day >= paymentsSince } else { true }
        for statistic in Cell.statistics where wantsPayments || !(statistic is PaymentStatistic) {
            try statistic.read(from: stored, into: &cell)
        }
        return cell
    }
}

private struct Lines {
    var rest: Bytes
    var number: Int = 0

    mutating func next() throws(ProfileDamage) -> Bytes {
        number += 1
        guard !rest.isEmpty else { throw .expected("more lines; it is cut off") }
        let line = rest[..<(rest.position(of: .newline) ?? rest.endIndex)]
        rest = rest.dropFirst(line.count + 1)
        return line
    }
}
