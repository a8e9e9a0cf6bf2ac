import ReceiptWire

/// One entry of `x-recognize`: a document is of the family if it bears enough of these marks.
struct RecognitionRule: Sendable {
    typealias Mark = (keys: [String], test: Test)

    struct Test: Sendable {
        /// The container that must be at the path, or nil for any scalar: a changed type should not hide a family.
        let container: Value.Kind?
        let range: ClosedRange<Double>?
        /// A hash of the text that the scalar must have.
        var constant: UInt64?

        func passes(at index: Int, of tape: Tape) -> Bool {
            if let container { return tape.kind(at: index) == container }
            if let constant { return tape.withSpan(at: index, StableHash.of(bytes:)) == constant }
            guard let range else { return !tape.isContainer(at: index) && tape.kind(at: index) != .null }
            return tape.withSpan(at: index, Int64.init(digits:)).map { range.contains(Double($0)) } ?? false
        }
    }

    let marks: [Mark]
    /// Top-level keys that show a document to be of some look-alike instead.
    let vetoes: [String]
    let least: Int
    let isWeak: Bool

    init(_ rule: SchemaText, types: ([String]) throws(SchemaError) -> [String]?) throws(SchemaError) {
        try rule.rejectKeys(outside: ["of", "atLeast", "weak", "unless"])
        vetoes = try rule["unless"]?.strings() ?? []
        marks = try rule.required("of").elements().map { mark throws(SchemaError) in
            let path = try (mark["path"] ?? mark).string()
            let keys = path.split(separator: ".", omittingEmptySubsequences: false).map(String.init)
            guard let types = try types(keys) else { throw mark.error("'\(path)' is not in the schema") }
            let least = try mark["minimum"]?.number() ?? -.infinity
            let test = Test(
                container: types == ["object"] ? .object : types == ["array"] ? .array : nil,
                range: mark["path"] == nil ? nil : least...max(least, try mark["maximum"]?.number() ?? .infinity),
                constant: mark["const"]?.json.scalarText?.utf8Bytes.withSpan(StableHash.of(bytes:)))
            return (keys, test)
        }
        least = try rule["atLeast"]?.count() ?? marks.count
        isWeak = try rule["weak"]?.boolean() ?? false
        guard marks.count < 64, least >= 1, least <= marks.count else {
            throw rule.error("expected up to 63 marks, and an atLeast from 1 to their number")
        }
    }
}

package struct Recognition: Sendable {
    package let family: Family
    /// The marks are few and ordinary enough to be columns of somebody's table.
    package let isWeak: Bool
}
