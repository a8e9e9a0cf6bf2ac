import ReceiptSchemas
import ReceiptWire

/// What a description says, and its family does not check.
struct Omissions {
    var keywords: Set<String> = []
    var formats: Set<String> = []
    var unknownTypes: Set<String> = []
    var brokenReferences: Set<String> = []
    var hasExpandableFields: Bool = false
    var hasMergedUnions: Bool = false
    var hasCutCircles: Bool = false

    /// A vendor's records need not keep to the limits and patterns that it publishes, so they are not checked.
    static let uncheckedKeywords: Set<String> = [
        "pattern", "minLength", "maxLength", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf",
        "minItems", "maxItems", "uniqueItems", "contains", "prefixItems", "minProperties", "maxProperties",
        "propertyNames",
        "dependentRequired", "dependentSchemas", "not", "if", "discriminator", "xml",
    ]

    var notes: [String] {
        let notes = [
            "Left out: descriptions and examples"
                + (keywords.nonEmpty.map { ", and the keywords \($0.sorted().listed("and"))" } ?? "") + ".",
            formats.nonEmpty.map { "Left out: the formats \($0.sorted().inBrief)." },
            unknownTypes.nonEmpty.map { "Any value is allowed for the unknown types \($0.sorted().inBrief)." },
            brokenReferences.nonEmpty.map {
                "Any value is allowed for references to other files, or to nothing: \($0.sorted().inBrief)."
            },
            hasCutCircles ? "Where a union or a list contains itself, the inner one may be any value." : nil,
            hasExpandableFields ? "A field that a request can expand may be an id or any object." : nil,
            hasMergedUnions
                ? "Where an object is one of several, it may have the fields of all, and needs only those that they share."
                : nil,
        ]
        return notes.compactMap(\.self)
    }
}
