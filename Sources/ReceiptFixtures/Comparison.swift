import ReceiptFindings
import ReceiptProfile
import ReceiptSchemas

/// The findings on what only one of the two sides has.
struct Comparison {
    /// A gap in less of its family's traffic than this is only a note.
    private static let leastShareToWarn: Double = 0.01
    /// Something is gone, rather than rare, when so many records should have had it.
    private static let leastMissedToWarn: Double = 20

    let fixtures: Inventory
    let recent: Inventory
    let earlier: Inventory
    /// Where the fixtures break their schemas.
    let faults: Set<Feature>
    let schemas: SchemaSet

    /// What production shows in `variant`, and no fixture does.
    func gaps(in variant: Variant) -> Difference {
        Difference(
            variant: variant, features: fixtures.gaps(in: variant).map { isRetirement($0) ? $0.inAnyStratum : $0 })
    }

    func subject(ofGap gap: Feature) -> Finding.Subject {
        isRetirement(gap) ? gap.with(.presence).outdated : gap.untested
    }

    func finding(ofGap group: FeatureGroup) -> Finding {
        let gap = group.features[0]
        let peers = max(group.records.count, recent.count(of: gap.family, at: gap.objectPath))
        var finding = Finding(
            subject(ofGap: gap),
            severity: Share(group.records.count, of: peers).rate >= Self.leastShareToWarn ? nil : .info,
            count: group.records.count, outOf: peers, message: "Production has \(gap.words), and no fixture does.",
            firstSeen: group.days.min(), lastSeen: group.days.max(),
            examples: [group.records.example].compactMap(\.self))
        finding.related = group.features.dropFirst().map(subject(ofGap:))
        guard isRetirement(gap) else { return finding }
        finding.message = message(ofSurplus: gap.with(.presence))
        finding.notes = [fixtures.features[gap.with(.presence)]?.records.example.map { "One such fixture is \($0)." }]
            .compactMap(\.self)
        return finding
    }

    /// What `variants` of the fixtures show and production does not, less what the `gaps` already tell.
    func findings(ofSurplusIn variants: [Variant], beside gaps: [FeatureGroup]) -> [Finding] {
        let told = Set(gaps.flatMap(\.features).filter(isRetirement).map { $0.with(.presence) })
        let differences = variants.map { variant in
            let surplus = recent.gaps(in: variant).filter { feature in
                if case .width = feature.aspect { return false }
                return !recent.has(feature.inAnyStratum) && !told.contains(feature)
                    && (feature.aspect != .absence || isIllegal(feature))
            }
            return Difference(variant: variant, features: surplus)
        }
        let wrong = FeatureGroup.all(in: differences.map { $0.keeping(isWrong) }).map {
            finding(ofSurplus: $0.features)
        }
        let rare = Set(differences.flatMap(\.features).filter { !isWrong($0) }).sorted {
            $0.outdated.title < $1.outdated.title
        }
        return wrong + Dictionary(grouping: rare, by: \.family).values.map { finding(ofSurplus: $0, severity: .info) }
    }

    /// Whether the gap is the absence of a field that the fixtures have, and production no longer sends in any object.
    private func isRetirement(_ gap: Feature) -> Bool {
        gap.aspect == .absence && fixtures.has(gap.with(.presence)) && !recent.has(gap.with(.presence))
    }

    private func message(ofSurplus feature: Feature) -> String {
        "The fixtures have \(feature.words), which production "
            + (earlier.features[feature]?.lastDay.map { "last sent on \($0)." } ?? "has not sent.")
    }

    private func finding(ofSurplus features: [Feature], severity: Severity? = nil) -> Finding {
        let records = fixtures.features[features[0]]?.records
        var finding = Finding(
            features[0].outdated, severity: severity, count: records?.count ?? 0, outOf: 0,
            message: message(ofSurplus: features[0]), examples: [records?.example].compactMap(\.self))
        finding.related = features.dropFirst().map(\.outdated)
        finding.notes = isIllegal(features[0]) ? ["No version of the schema allows it."] : []
        return finding
    }

    /// A fixture of something rare, such as a refund, is a good one, so it takes evidence to call it wrong.
    private func isWrong(_ feature: Feature) -> Bool {
        let field = schemas[feature.family]?.field(at: feature.path)
        guard !isIllegal(feature), field?.lifetime.until == nil else { return true }
        guard field?.isSeasonal != true, let before = earlier.features[feature]?.records.count else { return false }
        let rate = Share(before, of: earlier.count(of: feature.family, at: feature.objectPath)).rate
        return rate * Double(recent.count(of: feature.family, at: feature.objectPath)) >= Self.leastMissedToWarn
    }

    private func isIllegal(_ feature: Feature) -> Bool {
        faults.contains { fault in
            guard fault.family == feature.family, fault.path == feature.path else { return false }
            // A shape tells of a changed type by its spelling.
            if case .spelling = feature.aspect, case .type = fault.aspect { return true }
            return fault == feature
        }
    }
}
