import ReceiptProfile
import ReceiptSchemas

extension Inventory {
    /// What `variant` shows and nothing here does. What follows from another gap is left out.
    func gaps(in variant: Variant) -> [Feature] {
        let path = variant.shape?.path ?? variant.features.first?.objectPath ?? ""
        if let outermost = missingObject(of: variant.family, onTheWayTo: path) { return [outermost] }
        guard variant.shape != nil else {
            return variant.features.filter(lacksDetail).map {
                $0.path.isEmpty || has($0.with(.presence)) ? $0 : $0.with(.presence)
            }
        }
        let shown = Set(peers(of: variant, at: path).flatMap(\.states))
        let states = variant.states
        let missingStates = states.filter { !shown.contains($0) }.map { has($0) ? $0.inStratum(variant.stratum) : $0 }
        return missingStates
            + variant.features.filter { !states.contains($0) && lacksDetail($0) && has($0.with(.presence)) }
    }

    /// An id that is narrower than one in a fixture breaks nothing.
    private func lacksDetail(_ feature: Feature) -> Bool {
        guard case .width(let digits) = feature.aspect else { return !has(feature) }
        return has(feature.with(.spelling(.digits)))
            && !(digits...max(digits, 255)).contains { has(feature.with(.width($0))) }
    }

    private func missingObject(of family: String, onTheWayTo path: String) -> Feature? {
        let steps = path.split(separator: ".")
        let missing = (0...steps.count).lazy.map { steps.prefix($0).joined(separator: ".") }
            .first { objects(of: family, at: $0).isEmpty }
        guard let missing else { return nil }
        guard !missing.isEmpty else { return Feature(family: family, path: "", aspect: .document) }
        let isList = missing.hasSuffix("[]")
        let member = Feature(family: family, path: String(missing.dropLast(isList ? 2 : 0)), aspect: .presence)
        return has(member) ? member.with(.spelling(isList ? .list : .object)) : member
    }

    /// The objects of the same sort, or else of the nearest. A consumable says nothing of a subscription without an expiry.
    private func peers(of variant: Variant, at path: String) -> [Variant] {
        func distance(to other: Variant) -> Int {
            zip(variant.stratumFields, other.stratumFields).count { $0.value != $1.value }
        }
        let all = objects(of: variant.family, at: path)
        let least = all.map(distance).min()
        return all.filter { distance(to: $0) == least }
    }
}
