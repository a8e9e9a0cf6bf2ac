import ReceiptTrust
import ReceiptWire

/// What was read of one file, or of several, in the form that a history stores.
package struct Portion: Sendable {
    package internal(set) var profile: Profile
    /// For each day, the sum of its rows' hashes. The same rows give the same sum, whatever their order and file.
    package internal(set) var fingerprints: [Day: UInt128] = [:]

    package init(_ profile: Profile = Profile()) { self.profile = profile }

    package mutating func merge(_ other: Portion) {
        profile = Profile(merging: [profile, other.profile])
        fingerprints.merge(other.fingerprints, uniquingKeysWith: &+)
    }

    mutating func addFingerprint(of record: ExaminedRecord) {
        guard let day = record.cellKey.day, let hash = Digest.sha256.hash(record.record.row) else { return }
        fingerprints[day, default: 0] &+= hash.prefix(16).reduce(0) { $0 << 8 | UInt128($1) }
    }
}
