import ReceiptFormats
import ReceiptSchemas
import ReceiptWire

extension Profile {
    /// The version of the stored form that `docs/stored-files.md` describes.
    package static let formatVersion: Int = 1

    /// The stored form: JSON Lines of a heading, the shapes and the cells. Equal profiles give equal bytes.
    package func encoded(schemas: SchemaSet) -> [UInt8] {
        let shapes = Set(cells.values.flatMap(\.shapes.keys)).sorted { $0.fingerprint < $1.fingerprint }
        let writer = ProfileWriter(schemas: schemas, shapeNumbers: Dictionary(uniqueKeysWithValues: zip(shapes, 0...)))
        let heading: JSON = ["profile_version": Self.formatVersion, "shapes": shapes.count, "cells": cells.count]
        let lines =
            [heading.compact] + shapes.map { writer.json($0).compact }
            + cells.map { writer.json($0, $1).compact }.sorted()
        return Array((lines.joined(separator: "\n") + "\n").utf8)
    }
}

private struct ProfileWriter {
    let schemas: SchemaSet
    let shapeNumbers: [Shape: Int]

    private func stored(_ path: String, of family: String?) -> String {
        family.flatMap { schemas[$0] }?.storedPath(for: path) ?? path
    }

    func json(_ shape: Shape) -> JSON {
        let members = shape.members.map { member in
            let path = stored(shape.path.member(member.name), of: shape.family)
            let name =
                path == shape.path.member(member.name) ? member.name : String(path.split(separator: ".").last ?? "")
            return JSON(omittingNil: [
                "name": name, "spelling": member.spelling.name, "width": member.width, "value": member.value,
            ])
        }
        return ["family": shape.family, "path": stored(shape.path, of: shape.family), "members": members]
    }

    func json(_ key: CellKey, _ cell: Cell) -> JSON {
        JSON(omittingNil: [
            "day": key.day, "clock": key.clock, "stale": key.isStale ? true : nil, "app": key.app,
            "foreign": key.isForeign ? true : nil, "family": key.family, "environment": key.environment,
            "signature": key.signature, "segment": key.segment, "stratum": key.stratum, "holding": key.holding,
            "verdicts": counts(cell.verdicts, named: \.rawValue), "versions": counts(cell.versions, named: \.self),
            "largest_record": cell.largestRecord, "overflow": counts(cell.overflow, named: \.rawValue),
            "shapes": list(cell.shapes) { json(["shape": shapeNumbers[$0]], $1) },
            "traits": list(cell.traits) { trait, tally in
                let path = stored(trait.path, of: trait.family)
                return json(["topic": trait.topic, "family": trait.family, "path": path, "value": trait.value], tally)
            },
            "signers": list(cell.signers, json), "products": list(cell.products, json),
            "issues": list(cell.issues, json),
        ])
    }

    private func json(_ members: KeyValuePairs<String, (any JSONConvertible)?>, _ tally: Tally) -> JSON {
        var entry = JSON(omittingNil: members)
        entry["count"] = tally.count.json
        entry["example"] = tally.example?.json
        return entry
    }

    private func json(_ signing: Signing, _ tally: Tally) -> JSON {
        let signer = signing.signer
        return json(
            [
                "family": signing.family, "fingerprint": signer.fingerprint, "name": signer.name,
                "expires": signer.expires, "digest": signer.digest,
            ],
            tally)
    }

    private func json(_ product: String, _ tally: ProductTally) -> JSON {
        JSON(omittingNil: [
            "id": product, "purchases": tally.purchases, "renewals": tally.renewals,
            "latest_purchase": tally.latestPurchase, "latest_expiry": tally.latestExpiry, "example": tally.example,
        ])
    }

    private func json(_ issue: Issue, _ tally: IssueTally) -> JSON {
        let subject = issue.subject
        return JSON(omittingNil: [
            "kind": subject.kind, "family": subject.family, "path": subject.path.map { stored($0, of: subject.family) },
            "value": subject.value, "signed": issue.isSigned ? true : nil,
            "consumers": issue.consumers.isEmpty ? nil : issue.consumers, "count": tally.count,
            "details": counts(tally.details, named: \.self), "examples": tally.examples,
        ])
    }

    private func counts<Key>(_ counts: [Key: Int], named name: (Key) -> String) -> JSON? {
        counts.isEmpty ? nil : .object(counts.map { JSON.Member(name($0), $1.json) }.sorted { $0.key < $1.key })
    }

    private func list<Key, Count>(_ set: [Key: Count], _ entry: (Key, Count) -> JSON) -> JSON? {
        set.isEmpty ? nil : .array(set.map(entry).map { ($0.compact, $0) }.sorted { $0.0 < $1.0 }.map(\.1))
    }
}
