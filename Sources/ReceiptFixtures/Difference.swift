import ReceiptProfile
import ReceiptWire

/// What one side has in one variant, and the other side lacks.
struct Difference {
    let variant: Variant
    let features: [Feature]

    func keeping(_ isKept: (Feature) -> Bool) -> Difference {
        Difference(variant: variant, features: features.filter(isKept))
    }
}

/// Features that always come together, and so make one finding.
struct FeatureGroup {
    /// Never empty.
    let features: [Feature]
    let records: Tally
    let days: [Day]

    static func all(in differences: [Difference]) -> [FeatureGroup] {
        var holders: [Feature: [Int]] = [:]
        var order: [Feature] = []
        for (place, difference) in differences.enumerated() {
            for feature in difference.features {
                if holders[feature] == nil { order.append(feature) }
                holders[feature, default: []].append(place)
            }
        }
        return Dictionary(grouping: order) { holders[$0] ?? [] }.map { places, features in
            let variants = places.map { differences[$0].variant }
            // A missing family or object is a gap in each object inside it, which are the same records over again.
            let outermost = variants.filter { $0.features.contains(features[0].inAnyStratum) }.nonEmpty ?? variants
            return FeatureGroup(
                features: features.valuesFirst,
                records: outermost.reduce(Tally()) { $0 + $1.records },
                days: variants.compactMap(\.days).flatMap { [$0.lowerBound, $0.upperBound] })
        }
    }
}

extension [Feature] {
    /// A value that names a sort of object explains the rest.
    var valuesFirst: [Feature] {
        func isValue(_ feature: Feature) -> Bool { if case .value = feature.aspect { true } else { false } }
        return filter(isValue) + filter { !isValue($0) }
    }
}
