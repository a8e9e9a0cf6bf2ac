import ReceiptWire

/// The schema of a new family, which a person should read before it is used.
package struct SchemaDraft {
    /// A key that recognizes the family, and the value that it always has, if it has one.
    package typealias Mark = (path: String, constant: JSON?)

    static let dialect: JSON = ["$schema": "https://json-schema.org/draft/2020-12/schema"]
    private static let mostMarks: Int = 48

    package let schema: JSON
    /// What was guessed or left out, a sentence each. The schema lists them too.
    package let notes: [String]

    /// - Parameters:
    ///   - family: Its name.
    ///   - version: The one entry of `x-versions`.
    ///   - marks: The keys that recognize it. They must not be none.
    ///   - areMarksRequired: Whether each record has all of them.
    ///   - syntax: What its records are written in.
    ///   - definition: The schema of the whole record.
    ///   - notes: What was guessed or left out.
    package init(
        family: String, version: JSON, marks: [Mark], areMarksRequired: Bool, syntax: Syntax, definition: JSON,
        notes: [String]
    ) {
        let marks = marks.prefix(Self.mostMarks)
        // Recognition should survive the loss of a field, but one ordinary key alone is in too many other things.
        let least = max(min(2, marks.count), areMarksRequired ? marks.count * 2 / 3 : min(3, marks.count / 2))
        let listed = marks.map { path, constant in constant.map { ["path": path, "const": $0] as JSON } ?? path.json }
        let heading = JSON(omittingNil: [
            "title": family, "x-review": notes.nonEmpty, "x-family": family,
            "x-syntax": syntax == .json ? nil : syntax.rawValue,
            "x-versions": [version], "x-recognize": [["atLeast": least, "of": listed] as JSON],
        ])
        schema = Self.dialect.overlaid(with: heading).overlaid(with: definition)
        self.notes = notes
    }
}
