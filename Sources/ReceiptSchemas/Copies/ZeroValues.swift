import ReceiptWire

/// Tells which members of one object hold only the zero value that a model such as a Go struct gives to what is absent.
struct ZeroValues {
    typealias Member = (field: Field, value: Value)

    private let family: Family
    /// Whether the model fills in this object's scalars. It may fill in only whole objects.
    let fillsScalars: Bool
    /// A model that has nulls for a type can tell its zero from absence.
    private let nullableTypes: Set<JSONType>
    private let hasCurrency: Bool

    init(among members: [Member], of family: Family) {
        self.family = family
        fillsScalars = members.contains { $0.field.cannotHold(zero: $0.value) }
        nullableTypes = Set(members.filter { $0.value.kind == .null }.flatMap(\.field.types.choices))
        hasCurrency = members.contains { $0.field.role == .currency && !$0.value.isZeroValue }
    }

    /// Whether an optional field's value stands for its absence.
    func isFiller(_ value: Value, in field: Field) -> Bool {
        guard value.isZeroValue else { return false }
        if isImpossible(value, in: field) { return true }
        guard fillsScalars, !nullableTypes.contains(JSONType(value)) else { return false }
        if value.kind == .string, value.isEmpty { return true }
        if let role = field.role, Role.ofPrice.contains(role) { return !hasCurrency }
        // These are always there, and their zero says that something is still to be done.
        let isState = [Role.paymentState, .isAcknowledged, .autoRenews].contains(where: field.gives)
        return field.isUsuallyAbsent && !isState
    }

    /// Whether a zero value, or anything in it, is one that the store never sends.
    func isImpossible(_ zero: Value, in field: Field) -> Bool {
        guard zero.kind == .object else { return field.cannotHold(zero: zero) }
        return zero.members.contains { key, value in
            let folded = key.bytes.folded
            guard let id = field.members.first(where: { family.fields[$0].name.isFolded(to: folded) }) else {
                return false
            }
            return isImpossible(value, in: family.fields[id])
        }
    }
}

extension Field {
    /// An app may hand the store an empty string, and the store hands it back.
    fileprivate func cannotHold(zero value: Value) -> Bool {
        guard !isFromApp, sensitivity != .secret, !value.isContainer, value.isZeroValue else { return false }
        switch value.kind {
        case .string where value.isEmpty:
            return spellings.isEmpty
                ? isUsuallyAbsent || role != nil || !constants.isEmpty : !spellings.contains(.empty)
        case .number, .string:
            let isUnknownCode = !constants.isEmpty && !constants.contains { $0.text == "0" }
            return timeSpelling != nil || role == .quantity || isUnknownCode
        default:
            return false
        }
    }
}

extension Value {
    var isZeroValue: Bool {
        switch kind {
        case .null: true
        case .boolean: bytes.hasPrefix("f")
        case .number, .string: isEmpty || bytes.elementsEqual([.digitZero])
        case .array, .binary: isEmpty
        case .object: members.allSatisfy(\.value.isZeroValue)
        }
    }
}
