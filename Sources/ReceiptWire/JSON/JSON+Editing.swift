extension JSON {
    /// A copy with the value at a dotted path set, or removed if `value` is nil. `name[]` stands for every item of a list.
    ///
    /// Nothing changes where the path's parent is absent.
    package func setting(_ path: String, to value: (any JSONConvertible)?) -> JSON {
        changing(path) { _ in value?.json }
    }

    package func removing(_ paths: String...) -> JSON { paths.reduce(self) { $0.setting($1, to: nil) } }

    package func changing(_ path: String, _ change: (JSON?) -> JSON?) -> JSON {
        let steps = path.split(separator: ".", maxSplits: 1).map(String.init)
        guard members != nil, let step = steps.first else { return self }
        var copy = self
        if steps.count == 1 {
            copy[step] = change(self[step])
        } else if step.hasSuffix("[]") {
            let key = String(step.dropLast(2))
            copy[key] = self[key]?.array?.map { $0.changing(steps[1], change) }.json
        } else {
            copy[step] = self[step]?.changing(steps[1], change)
        }
        return copy
    }
}
