import ReceiptSchemas
import ReceiptWire

extension Profile {
    /// The version of the stored form that `docs/stored-files.md` describes.
    package static let formatVersion: Int = 2

    /// The parts that a history keeps apart, so that a reader loads only those that it needs.
    package enum Section: CaseIterable, Sendable {
        /// All but the others. It is small, and is read for every day.
        case counts
        /// Slices and amounts, which only the latest days are asked for.
        case details
        case products
    }

    /// The stored form: JSON Lines of a heading, the shapes and the cells. Equal profiles give equal bytes.
    ///
    /// A single `section` is a profile too, and the sections merge into the whole.
    package func encoded(schemas: SchemaSet, section: Section? = nil) -> [UInt8] {
        let shapes = Set(section == .products ? [] : cells.values.flatMap(\.shapes.keys)).sorted {
            $0.fingerprint < $1.fingerprint
        }
        let writer = ProfileWriter(
            schemas: schemas, statistics: Cell.statistics.filter { section == nil || $0.section == section },
            shapeNumbers: Dictionary(uniqueKeysWithValues: zip(shapes, 0...)))
        let heading: JSON = ["profile_version": Self.formatVersion, "shapes": shapes.count, "cells": cells.count]
        let lines =
            [heading.compact] + shapes.map { $0.stored(schemas: schemas).compact }
            + cells.map { writer.json($0, $1).compact }.sorted()
        return Array((lines.joined(separator: "\n") + "\n").utf8)
    }
}

struct ProfileWriter {
    let schemas: SchemaSet
    let statistics: [any Statistic]
    let shapeNumbers: [Shape: Int]

    fileprivate func json(_ key: CellKey, _ cell: Cell) -> JSON {
        var object = JSON(omittingNil: [
            "day": key.day, "clock": key.clock, "stale": key.isStale ? true : nil, "app": key.app,
            "foreign": key.isForeign ? true : nil, "family": key.family, "environment": key.environment,
            "signature": key.signature, "stratum": key.stratum, "store": key.namedStore, "holding": key.purchaseKind,
        ])
        for statistic in statistics { object[statistic.storedName] = statistic.stored(from: cell, by: self) }
        return object
    }

    /// An object in order of name, or nil if it would be empty.
    func counts<Key>(_ counts: [Key: Int], named name: (Key) -> String) -> JSON? {
        counts.isEmpty ? nil : .object(counts.map { JSON.Member(name($0), $1.json) }.sorted { $0.key < $1.key })
    }

    /// A list in order of its items' text, or nil if it would be empty.
    func list<Key, Count>(_ set: [Key: Count], _ item: (Key, Count) -> JSON) -> JSON? {
        let items = set.map(item).map { (text: $0.compact, json: $0) }
        return items.isEmpty ? nil : .array(items.sorted { $0.text < $1.text }.map(\.json))
    }
}

/// ASN.1 attributes are stored by number, so that naming one in a later release does not look like a change.
extension SchemaSet {
    func storedPath(for path: String, in family: String?) -> String {
        family.flatMap { self[$0] }?.storedPath(for: path) ?? path
    }

    func path(forStored stored: String, in family: String?) -> String {
        family.flatMap { self[$0] }?.path(forStored: stored) ?? stored
    }
}
