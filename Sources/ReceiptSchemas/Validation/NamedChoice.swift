/// A closed set whose members have names in schema files.
package protocol NamedChoice: CaseIterable {
    var name: String { get }
}

extension NamedChoice where Self: RawRepresentable<String> {
    package var name: String { rawValue }
}
