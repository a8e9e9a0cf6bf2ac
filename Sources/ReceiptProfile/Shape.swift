import ReceiptSchemas
import ReceiptWire

/// Which known members came together in one object, and how each was spelled.
///
/// Unknown members are no part of it. They are issues, so a flood of them cannot crowd out what a schema knows.
package final class Shape: Hashable, Sendable {
    package struct Member: Hashable, Sendable {
        package let name: String
        package let spelling: Spelling
        /// An identifier's number of digits.
        package let width: Int?
        /// The value, if it is one of the schema's constants.
        package let value: String?

        package var hasValue: Bool { spelling.isValue }
    }

    package let family: String
    package let path: String
    /// In order of name.
    package let members: [Member]
    /// A stable hash of all the above.
    package let fingerprint: UInt64

    init(family: String, path: String, members: [Member]) {
        self.family = family
        self.path = path
        self.members = members.sorted { $0.name < $1.name }
        fingerprint = StableHash.of(
            [family, path]
                + self.members.flatMap { [$0.name, $0.spelling.name, String($0.width ?? 0), $0.value ?? ""] })
    }

    convenience init(_ outline: Outline, of classification: Classification) {
        let fields = classification.family.fields
        let members = classification.members(of: outline).map { member in
            let field = fields[Int(member.field)]
            return Member(
                name: field.name, spelling: member.spelling, width: member.width == 0 ? nil : Int(member.width),
                value: member.constant < 0 ? nil : field.constants[Int(member.constant)].text)
        }
        self.init(family: classification.family.name, path: fields[outline.field].path, members: members)
    }

    package subscript(name: String) -> Member? { members.first { $0.name == name } }

    package static func == (left: Shape, right: Shape) -> Bool { left.fingerprint == right.fingerprint }
    package func hash(into hasher: inout Hasher) { hasher.combine(fingerprint) }
}
