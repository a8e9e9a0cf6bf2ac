import ReceiptSchemas
import ReceiptWire

/// Families and versions as users name them.
extension SchemaSet {
    func family(named name: String) throws(Failure) -> Family {
        if let family = self[name] { return family }
        let hint = name.suggestion(among: families.map(\.name))
        throw Failure("unknown family '\(name)'" + (hint.nonEmpty ?? "; see receiptwatch schema list"))
    }

    /// Reads `FAMILY[@VERSION]`.
    func version(named name: String) throws(Failure) -> (Family, position: Int?) {
        let parts = name.split(separator: "@", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
        let family = try family(named: parts[0])
        guard parts.count == 2 else { return (family, nil) }
        guard let position = family.versions.firstIndex(where: { $0.id == parts[1] }) else {
            throw Failure(
                "\(family.name) has no version '\(parts[1])'; it has \(family.versions.map(\.id).listed("and"))")
        }
        return (family, position)
    }
}
