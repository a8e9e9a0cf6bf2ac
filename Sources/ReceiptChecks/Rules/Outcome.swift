/// What a rule says of one subject.
enum Outcome {
    /// The subject lacks the fields, or is one of the rule's exceptions.
    case notApplicable
    case kept
    /// The fields that contradict each other, the most suspect first.
    case broken([FieldReference])

    @inline(__always)
    static func broken(if isBroken: Bool, _ fields: @autoclosure () -> [FieldReference]) -> Outcome {
        isBroken ? .broken(fields()) : .kept
    }
}

extension Outcome {
    /// The first breach of the two. It is kept if either was, and neither is broken.
    func and(_ next: @autoclosure () -> Outcome) -> Outcome {
        if case .broken = self { return self }
        let second = next()
        if case .notApplicable = second { return self }
        return second
    }
}
