import ReceiptFindings
import ReceiptProfile
import ReceiptSchemas
import ReceiptWire

/// What changed over the days of a profile, or since a baseline.
package struct Drift: Sendable {
    private let profile: Profile
    private let schemas: SchemaSet
    private let today: Day
    private let observations: Observations
    private let changes: [Change]
    /// Nil with a baseline, which has no days.
    private let volume: Volume?

    /// A change that is only `info` is no longer reported after so many days.
    private static let daysOfInterest: Int = 35

    package init(of profile: Profile, baseline: Profile? = nil, schemas: SchemaSet, today: Day) {
        self.profile = profile
        self.schemas = schemas
        self.today = today
        volume = baseline == nil ? Volume(of: profile, schemas: schemas, today: today) : nil
        observations = Observations(
            of: baseline == nil ? profile.withoutOldDetails(today: today) : profile, baseline: baseline)
        let signers = Set(profile.cells.values.flatMap { $0.signers.keys.map(\.signer) })
        let detector = Detector(
            observations: observations, schemas: schemas,
            signers: Dictionary(signers.map { ($0.fingerprint, $0) }) { first, _ in first })
        changes = detector.changes.filter { !detector.isExplained($0) }
    }

    /// What changed, together with the findings of single records, to which it adds their states.
    package func judgement(besides ofRecords: [Finding]) -> Judgement {
        Judgement(
            findings: findings(besides: ofRecords),
            unjudged: observations.unjudged(in: profile, schemas: schemas, besides: changes) + (volume?.unjudged ?? []))
    }

    /// What the records of each change show, where it is in their shape.
    package var features: [Finding.Subject: Feature] {
        changes.reduce(into: [:]) { $0[$1.subject] = $1.feature }
    }

    private func findings(besides ofRecords: [Finding]) -> [Finding] {
        // A forgery with a later date must not make an open finding look long past.
        let current = profile.current
        let newestDay = current.newestDay(today: today) ?? profile.newestDay(today: today)
        var drifted = findings(newestDay: newestDay)
        var scanned = ofRecords.map { $0.triaged(newestDay: newestDay, beside: drifted) }
        // A change of storage and the note on the copies are one finding.
        if let change = drifted.firstIndex(where: { $0.subject.kind == .rewritten }),
            let note = scanned.firstIndex(where: { $0.subject == drifted[change].subject })
        {
            drifted[change].notes.insert(scanned.remove(at: note).message, at: 0)
        }
        let all =
            scanned + drifted.map { $0.naming(consumersOf: scanned) } + current.expiringSigners(today: today)
            + [current.productionSilence(today: today)].compactMap(\.self)
        return all.map(withSandboxNote).map(withOrigin)
    }

    /// A test for the records that show a change with one of these subjects.
    package func selector(for subjects: [Finding.Subject]) -> @Sendable (ProfiledRecord) -> Bool {
        let chosen = changes.filter { subjects.contains($0.subject) }
        return { record in chosen.contains { $0.affects(record, days: observations.days) } }
    }

    private func findings(newestDay: Day?) -> [Finding] {
        var records: [String: [Day: Int]] = [:]
        for (key, cell) in profile.cells {
            if let family = key.family, let day = key.day {
                records[family, default: [:]][day, default: 0] += cell.records
            }
        }
        let findings =
            (volume?.findings ?? [])
            + changes.map { change in
                change.finding(days: observations.days, newestDay: newestDay) { recordFamilies in
                    change.subject.family == nil
                        ? [:] : recordFamilies.reduce(into: [:]) { $0.merge(records[$1] ?? [:], uniquingKeysWith: +) }
                }
            }
        // An id names no environment or clock, so of the same change in several, the most severe is reported.
        let distinct = Dictionary(grouping: findings, by: \.subject).values.compactMap { alike -> Finding? in
            let inProduction = alike.ranked.filter { $0.isOpen && $0.evidence.environments == [.production] }
            var mostSevere = inProduction.first?.naming(recordsOf: inProduction) ?? alike.ranked.first
            mostSevere?.evidence.environments = Set(alike.flatMap(\.evidence.environments))
            return mostSevere
        }
        return distinct.filter { finding in
            guard finding.severity == .info, let began = finding.firstSeen, let newestDay else { return true }
            return began.distance(to: newestDay) <= Self.daysOfInterest
        }
    }

    /// The store also signs fields that the app sets, so its signature does not make it the cause.
    private func withOrigin(_ finding: Finding) -> Finding {
        guard schemas.field(of: finding.subject)?.isFromApp == true else { return finding }
        var noted = finding
        noted.evidence.isSigned = false
        noted.notes.append("Your app sets this field.")
        return noted
    }

    private func withSandboxNote(_ finding: Finding) -> Finding {
        guard finding.evidence.environments == [.sandbox], finding.subject.family != nil,
            finding.subject.kind != .signerExpiring,
            observations.populations.keys.contains(where: { $0.topic == .families && !$0.isSandbox })
        else { return finding }
        var noted = finding
        noted.notes.append("Seen in the sandbox, but not yet in production.")
        return noted
    }
}

extension Finding {
    /// Transactions come alone and inside notifications, and a finding counts only one of the two.
    fileprivate func naming(recordsOf alike: [Finding]) -> Finding {
        var named = self
        for other in alike where other.evidence.recordFamilies.isDisjoint(with: evidence.recordFamilies) {
            guard let families = other.evidence.recordFamilies.sorted().nonEmpty else { continue }
            named.notes.append(
                "It also shows in \(other.count.counting("more record")), of \(families.joined(separator: ", ")).")
        }
        return named
    }

    /// A change breaks the consumers whose contracts its path breaks.
    fileprivate func naming(consumersOf findings: [Finding]) -> Finding {
        var named = self
        let breaches = findings.filter {
            $0.isOpen && $0.subject.family == subject.family && $0.subject.path == subject.path
        }
        named.breaks = Set(breaches.flatMap(\.breaks)).sorted()
        return named
    }
}
