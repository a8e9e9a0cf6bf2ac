/// One way in which a library or a database changes a document that goes through it.
///
/// The raw values are stored in profiles.
package enum Rewrite: String, CaseIterable, Sendable {
    case keyCase = "key-case"
    case nulls
    case zeroValues = "zero-values"
    case types
    case dates
    case rawTwins = "raw-twins"
    case enumNames = "enum-names"
    case modelKeys = "model-keys"
    case decodedDocuments = "decoded-documents"
    case databaseKeys = "database-keys"

    /// Whether only a typed model does it. A model also drops the fields that it does not know.
    package var isOfModel: Bool { self != .decodedDocuments && self != .databaseKeys }

    /// What was undone.
    package var prose: String {
        switch self {
        case .keyCase: "keys in another letter case"
        case .nulls: "nulls for absent fields"
        case .zeroValues: "zero values for absent fields"
        case .types: "values in other types"
        case .dates: "dates in another spelling"
        case .rawTwins: "raw twins beside enums and dates"
        case .enumNames: "names for enum values"
        case .modelKeys: "the library's own keys"
        case .decodedDocuments: "signed documents decoded in place"
        case .databaseKeys: "a database's id and timestamps"
        }
    }
}
