import ReceiptFormats
import ReceiptSchemas
import ReceiptWire

/// The records of one segment, storefront or product.
///
/// Each dimension is counted on its own and never crossed with another, so that their sizes add instead of multiplying.
package struct TrafficSlice: Hashable, Sendable, CustomStringConvertible {
    package enum Dimension: String, CaseIterable, Sendable {
        case segment, storefront, product
    }

    package let dimension: Dimension
    package let name: String

    package init(_ dimension: Dimension, _ name: String) {
        self.dimension = dimension
        self.name = name
    }

    package var description: String { "\(dimension.rawValue) \(name)" }
}

/// Which of a cell's records are divided into slices.
package enum SliceTopic: Hashable, Sendable {
    case all
    /// Those that have an object of this shape.
    case shape(Shape)
}

extension Bound {
    package static let segments: Bound = Bound(name: "segments", limit: 256)
    package static let slices: Bound = Bound(name: "slices", limit: 50_000, isFinding: false)
}

extension Cell {
    /// The number of records of each segment. A history gives it only for its latest days.
    package var segments: [String: Int] {
        (slices[.all] ?? [:]).reduce(into: [:]) {
            if $1.key.dimension == .segment { $0[$1.key.name] = $1.value.records }
        }
    }
}

struct SliceStatistic: RecordStatistic {
    let storedName: String = "slices"
    let isAboutContents: Bool = true
    let section: Profile.Section = .details
    let bounds: [Bound] = [.segments, .slices]

    func collect(_ record: ProfiledRecord, into cell: inout Cell) -> Int {
        var added = 0
        func add(_ dimension: TrafficSlice.Dimension, _ name: String?) {
            guard let name else { return }
            if cell.slices[.all, default: [:]][TrafficSlice(dimension, name), default: RoughTally()].add(
                record.customer)
            {
                added += 1
            }
        }
        add(.segment, record.row.segment)
        // A receipt with a customer's whole history is of no one product or storefront.
        if let document = record.documents.first(where: { !$0.classification.purchases.isEmpty })?.classification,
            document.purchaseLists.isEmpty || document.family.hasOrderIDs, document.purchases.count == 1
        {
            let purchase = document.purchases[0]
            add(.storefront, document.text(.storefront, of: purchase.entity)?.asCode)
            add(.product, document.productName(of: purchase))
        }
        return added * (1 + cell.shapes.count)
    }

    /// All records of a group have the same shapes.
    func completeGroup(in cell: inout Cell) {
        guard let all = cell.slices[.all] else { return }
        for shape in cell.shapes.keys { cell.slices[.shape(shape)] = all }
        cell.slices[.all] = all.filter { $0.key.dimension == .segment }.nonEmpty
    }

    func merge(_ other: Cell, into cell: inout Cell) { cell.slices.add(other.slices) }
    func entryCount(in cell: Cell) -> Int { cell.slices.values.reduce(0) { $0 + $1.count } }

    func enforceBound(in scope: inout Profile) {
        dropSurplusSegments(in: &scope)
        scope.prune(\.slices, to: .slices) { topic, slice in
            // Segments have their own bound. If its cut freed room here, the result would depend on the order of merging.
            guard case .shape(let shape) = topic, slice.dimension != .segment else { return nil }
            return StableHash.mix(shape.fingerprint ^ StableHash.of(slice.dimension.rawValue, slice.name))
        }
    }

    private func dropSurplusSegments(in scope: inout Profile) {
        guard scope.cells.values.reduce(0, { $0 + ($1.slices[.all]?.count ?? 0) }) > Bound.segments.limit else {
            return
        }
        let ranks = scope.cells.values.flatMap { $0.segments.keys.map { StableHash.of($0) } }
        guard let highest = Profile.highestKept(of: ranks, limit: Bound.segments.limit) else { return }
        func isKept(_ segment: String) -> Bool { StableHash.of(segment) <= highest }
        for index in scope.cells.indices {
            var cell = scope.cells.values[index]
            let dropped = cell.segments.reduce(0) { isKept($1.key) ? $0 : $0 + $1.value }
            guard dropped > 0 else { continue }
            cell.overflow[.segments, default: 0] += dropped
            cell.slices = cell.slices.compactMapValues {
                $0.filter { $0.key.dimension != .segment || isKept($0.key.name) }.nonEmpty
            }
            for issue in cell.issues.indices {
                cell.issues.values[issue].segments = cell.issues.values[issue].segments.filter { isKept($0.key) }
            }
            scope.cells.values[index] = cell
        }
    }

    /// For each topic, a list under each dimension. Its items are lists of a name and a tally.
    func stored(from cell: Cell, by writer: ProfileWriter) -> JSON? {
        let topics = cell.slices.map { topic, tallies -> (number: Int, json: JSON) in
            let number: Int? = if case .shape(let shape) = topic { writer.shapeNumbers[shape] } else { nil }
            var object = JSON(omittingNil: ["shape": number])
            for (dimension, slices) in Dictionary(grouping: tallies, by: \.key.dimension).sorted(by: {
                $0.key.rawValue < $1.key.rawValue
            }) {
                object[dimension.rawValue] = .array(
                    slices.sorted { $0.key.name < $1.key.name }.map { .array([$0.key.name.json] + $0.value.stored) })
            }
            return (number ?? -1, object)
        }
        return topics.sorted { $0.number < $1.number }.map(\.json).nonEmpty?.json
    }

    func read(from stored: StoredCell, into cell: inout Cell) throws(ProfileDamage) {
        if let segment = stored.segment {
            let slice = TrafficSlice(.segment, segment)
            cell.slices[.all] = [slice: RoughTally(unidentifiedRecords: cell.records)]
            for (shape, tally) in cell.shapes {
                cell.slices[.shape(shape)] = [slice: RoughTally(unidentifiedRecords: tally.count)]
            }
        }
        for item in stored.object.list(storedName) {
            var tallies: [TrafficSlice: RoughTally] = [:]
            for dimension in TrafficSlice.Dimension.allCases {
                guard let list = item.value[dimension.rawValue] else { continue }
                for entry in list.elements {
                    var parts = entry.elements
                    tallies[TrafficSlice(dimension, try stored.name(parts.next()))] = try RoughTally(stored: &parts)
                }
            }
            cell.slices[item.value["shape"] == nil ? .all : .shape(try stored.shape(of: item))] = tallies
        }
    }
}

extension String {
    /// The text if it is a code of two or three capitals, as storefronts and currencies are. Anything else is not kept.
    var asCode: String? { (2...3).contains(utf8.count) && utf8.allSatisfy(\.isUppercase) ? self : nil }
}
