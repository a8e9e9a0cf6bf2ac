/// A deviation as it is stored and shown. These names are part of finding ids, so they never change.
extension Deviation.Kind {
    package var name: String {
        switch self {
        case .unknownField: "unknown-field"
        case .missingField: "missing-field"
        case .typeChanged: "type-changed"
        case .unknownValue: "unknown-value"
        case .spellingChanged, .constraintFailed: "format-changed"
        case .duplicateKey: "duplicate-key"
        case .unreadable: "unreadable"
        }
    }

    package var value: String? {
        switch self {
        case .unknownField, .missingField, .duplicateKey: nil
        case .typeChanged(let type): type.name
        case .unknownValue(let value): value
        case .spellingChanged(let spelling): spelling.name
        case .constraintFailed(let constraint): constraint.rawValue
        case .unreadable(let cause): cause.rawValue
        }
    }

    /// The kind that has this name and value.
    package init?(name: String, value: String?) {
        let candidates: [Deviation.Kind?] =
            if let value {
                [
                    .typeChanged(to: ValueType(name: value)), .unknownValue(value),
                    Spelling(name: value).map(Self.spellingChanged),
                    Deviation.FailedConstraint(rawValue: value).map(Self.constraintFailed),
                    UnreadableCause(rawValue: value).map(Self.unreadable),
                ]
            } else {
                [.unknownField, .missingField, .duplicateKey]
            }
        guard let kind = candidates.compactMap(\.self).first(where: { $0.name == name }) else { return nil }
        self = kind
    }
}
