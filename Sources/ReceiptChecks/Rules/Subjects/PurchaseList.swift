import ReceiptWire

extension ArraySlice<Purchase> {
    /// Up to so many are compared one by one, which is faster than hashing.
    private static var mostCompared: Int { 24 }

    /// Checks each purchase against the last one before it that has the same key, up to the first breach.
    @inline(__always)
    func checkingRepeats(of key: (Purchase) -> UInt64?, _ check: (_ purchase: Purchase, _ earlier: Purchase) -> Outcome)
        -> Outcome
    {
        withView { list in
            var latest: [UInt64: Int]? = list.count > Self.mostCompared ? [:] : nil
            var outcome = Outcome.notApplicable
            for place in 0..<list.count {
                guard let wanted = key(list[place]) else { continue }
                outcome = .kept
                let earlier =
                    latest == nil
                    ? (0..<place).last { key(list[$0]) == wanted } : latest?.updateValue(place, forKey: wanted)
                if let earlier, case .broken(let fields) = check(list[place], list[earlier]) { return .broken(fields) }
            }
            return outcome
        }
    }

    /// The first of `candidates` whose key is that of no purchase here.
    @inline(__always)
    func firstUnmatched<Candidate>(
        of candidates: some Sequence<Candidate>, by candidateKey: (Candidate) -> UInt64?, key: (Purchase) -> UInt64?
    ) -> Candidate? {
        let keys = count > Self.mostCompared ? Set(compactMap(key)) : nil
        return candidates.first { candidate in
            guard let wanted = candidateKey(candidate) else { return false }
            return !(keys?.contains(wanted) ?? contains { key($0) == wanted })
        }
    }
}
