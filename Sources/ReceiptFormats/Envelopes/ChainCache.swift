import ReceiptWire
import Synchronization

/// Remembers what was made of some certificate bytes, since checking a chain costs as much as 40 receipts.
///
/// A store has a handful of signers, so a short list in order of use beats hashing kilobytes for each record. A
/// stream of forged chains only turns over its tail.
package final class ChainCache<Verdict: Sendable>: Sendable {
    private struct Entry {
        let certificates: Bytes
        let signer: Bytes
        let verdict: Verdict
    }

    /// Real certificate blocks are under 5 KB. Far larger ones are checked, but not kept.
    private static var largestKey: Int { 32 << 10 }

    private let capacity: Int
    private let entries: Mutex<[Entry]> = Mutex([])

    package init(capacity: Int = 128) { self.capacity = capacity }

    /// The verdict on `certificates`, of which `signer` picks one.
    ///
    /// It is worked out outside the lock, so that a forged chain stalls no other thread. Threads that meet a new chain
    /// at the same moment may each check it.
    package func verdict(on certificates: Bytes, signer: Bytes = [], orElse evaluate: () -> Verdict) -> Verdict {
        guard certificates.count + signer.count <= Self.largestKey else { return evaluate() }
        func matches(_ entry: Entry) -> Bool {
            entry.signer.isSame(as: signer) && entry.certificates.isSame(as: certificates)
        }
        let known = entries.withLock { entries -> Verdict? in
            guard let found = entries.firstIndex(where: matches) else { return nil }
            if found > 0 { entries.insert(entries.remove(at: found), at: 0) }
            return entries[0].verdict
        }
        if let known { return known }
        // Copies, so that an entry does not keep a whole buffer of input alive.
        let entry = Entry(certificates: certificates.detached, signer: signer.detached, verdict: evaluate())
        entries.withLock { $0 = [entry] + $0.filter { !matches($0) }.prefix(capacity - 1) }
        return entry.verdict
    }
}

extension ArraySlice<UInt8> {
    fileprivate var detached: Bytes { withSpan { $0.copied } }
}
