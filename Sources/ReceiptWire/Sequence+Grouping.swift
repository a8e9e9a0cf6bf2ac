extension Sequence {
    /// Like `Dictionary(grouping:by:)`, in the order in which each key first comes.
    package func groupedInOrder<Key: Hashable>(by key: (Element) -> Key) -> [(key: Key, elements: [Element])] {
        var places: [Key: Int] = [:]
        var groups: [(key: Key, elements: [Element])] = []
        for element in self {
            let key = key(element)
            if places[key] == nil {
                places[key] = groups.count
                groups.append((key, []))
            }
            groups[places[key, default: 0]].elements.append(element)
        }
        return groups
    }
}

extension Sequence where Element: Hashable {
    /// Each element once, in the order of first mention.
    package var distinct: [Element] { groupedInOrder { $0 }.map(\.key) }
}
