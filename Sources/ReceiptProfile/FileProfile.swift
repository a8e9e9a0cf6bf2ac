import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// What was read of one file, or of several, in the form that a history stores.
package struct FileProfile: Sendable {
    package var profile: Profile
    /// For each day, the sum of its rows' hashes. The same rows give the same sum, whatever their order and file.
    package internal(set) var fingerprints: [Day: UInt128] = [:]
    /// The same by the days that the rows would have without `--time-column`, and may have had in an earlier scan.
    package internal(set) var fingerprintsWithoutTimeColumn: [Day: UInt128] = [:]
    /// How many rows would have each of those days, counting only those that the column dates.
    package internal(set) var recordsWithoutTimeColumn: [Day: Int] = [:]
    /// The sum of the hashes of the rows that have no day.
    package internal(set) var undatedFingerprint: UInt128 = 0

    package init() { profile = Profile() }

    /// A stored profile has no rows to hash, so each day's own bytes are its fingerprint.
    package init(stored profile: Profile, schemas: SchemaSet) {
        self.profile = profile
        fingerprints = profile.byDay.mapValues { Self.fingerprint(of: $0.encoded(schemas: schemas)[...]) }
    }

    private static func fingerprint(of bytes: Bytes) -> UInt128 {
        (Digest.sha256.hash(bytes) ?? []).prefix(16).reduce(0) { $0 << 8 | UInt128($1) }
    }

    /// The bounds of the sum are still to be enforced.
    package mutating func merge(_ other: FileProfile) {
        profile.merge(other.profile)
        fingerprints.merge(other.fingerprints, uniquingKeysWith: &+)
        fingerprintsWithoutTimeColumn.merge(other.fingerprintsWithoutTimeColumn, uniquingKeysWith: &+)
        recordsWithoutTimeColumn.merge(other.recordsWithoutTimeColumn, uniquingKeysWith: +)
        undatedFingerprint &+= other.undatedFingerprint
    }

    package mutating func addFingerprint(ofRow row: Bytes, under key: CellKey, dayWithoutTimeColumn: Day?) {
        let fingerprint = Self.fingerprint(of: row)
        guard let day = key.day else { return undatedFingerprint &+= fingerprint }
        fingerprints[day, default: 0] &+= fingerprint
        guard let dayWithoutTimeColumn else { return }
        fingerprintsWithoutTimeColumn[dayWithoutTimeColumn, default: 0] &+= fingerprint
        if key.clock == .arrival { recordsWithoutTimeColumn[dayWithoutTimeColumn, default: 0] += 1 }
    }
}
