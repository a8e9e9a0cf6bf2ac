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

    /// The verdict on `certificates`, of which `signer` picks one. It is worked out under the lock, hence only once.
    package func verdict(on certificates: Bytes, signer: Bytes = [], orElse evaluate: () -> Verdict) -> Verdict {
        guard certificates.count + signer.count <= Self.largestKey else { return evaluate() }
        return entries.withLock { entries in
            let found = entries.firstIndex { $0.signer.isSame(as: signer) && $0.certificates.isSame(as: certificates) }
            if let found {
                if found > 0 { entries.insert(entries.remove(at: found), at: 0) }
            } else {
                if entries.count == capacity { entries.removeLast() }
                // Copies, so that an entry does not keep a whole buffer of input alive.
                let entry = Entry(certificates: certificates.detached, signer: signer.detached, verdict: evaluate())
                entries.insert(entry, at: 0)
            }
            return entries[0].verdict
        }
    }
}

extension ArraySlice<UInt8> {
    fileprivate var detached: Bytes { withUnsafeBufferPointer { Array($0)[...] } }
}
