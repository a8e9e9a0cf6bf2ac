extension String {
    /// The candidate that this text is most likely a slip for, if any is near enough.
    package func nearest(among candidates: some Sequence<String>) -> String? {
        let typed = Array(lowercased().utf8)
        let scored = candidates.map { candidate in
            let wanted = Array(candidate.lowercased().utf8)
            let isPart = Swift.min(typed.count, wanted.count) >= 3 && (wanted.contains(typed) || typed.contains(wanted))
            let distance = Self.editDistance(typed, wanted)
            return (name: candidate, distance: distance, isNear: isPart || distance <= Swift.max(1, wanted.count / 3))
        }
        return scored.filter(\.isNear).min { ($0.distance, $0.name) < ($1.distance, $1.name) }?.name
    }

    /// "; did you mean 'x'?", or nothing, for the end of an error message.
    package func suggestion(among candidates: some Sequence<String>, prefix: String = "") -> String {
        nearest(among: candidates).map { "; did you mean '\(prefix)\($0)'?" } ?? ""
    }

    /// Insertions, deletions, substitutions and swaps of neighbours.
    package static func editDistance(_ from: [UInt8], _ to: [UInt8]) -> Int {
        var beforeLast: [Int] = []
        var last = Array(0...to.count)
        for (row, letter) in from.enumerated() {
            var current = [row + 1]
            for (column, other) in to.enumerated() {
                var best = Swift.min(
                    last[column + 1] + 1, current[column] + 1, last[column] + (letter == other ? 0 : 1))
                if row > 0, column > 0, letter == to[column - 1], from[row - 1] == other {
                    best = Swift.min(best, beforeLast[column - 1] + 1)
                }
                current.append(best)
            }
            beforeLast = last
            last = current
        }
        return last[to.count]
    }
}
