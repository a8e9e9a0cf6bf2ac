import ReceiptWire

extension Document {
    /// An object whose one key is the name of the root element. `docs/add-a-format.md` describes the rest.
    @Sendable package static func xml(_ text: Bytes) throws(WireError) -> Document {
        let tree: JSON?
        do {
            tree = try XMLElement.withRoot(of: text) { root in
                root.tree(depth: 1).map { JSON.object([JSON.Member(root.name, $0)]) }
            }
        } catch {
            let before = text.split(
                separator: .newline, maxSplits: max(0, error.line - 1), omittingEmptySubsequences: false)
            throw WireError(
                .malformed, at: (before.last?.startIndex ?? text.startIndex) - text.startIndex,
                expected: "well-formed XML in the line that starts")
        }
        guard let tree else { throw .tooDeep(at: 0) }
        return DocumentBuilder.document(of: tree, syntax: .xml)
    }
}

extension XMLElement {
    /// Nil if it is nested too deeply. Each element may add a list and an object.
    fileprivate func tree(depth: Int) -> JSON? {
        guard depth * 2 <= Limits.nesting else { return nil }
        let attributes = attributes
        if attributes.contains(where: { $0 == ("nil", "true") || $0 == ("nil", "1") }) { return .null }
        var members = attributes.map { JSON.Member(XMLNames.attributePrefix + $0, $1.json) }
        for (name, alike) in children.groupedInOrder(by: \.name) {
            let trees = alike.compactMap { $0.tree(depth: depth + 1) }
            guard trees.count == alike.count else { return nil }
            members.append(JSON.Member(name, trees.count == 1 ? trees[0] : trees.json))
        }
        let text = text.utf8Bytes.trimmed.text
        guard !members.isEmpty else { return text.json }
        return .object(members + (text.isEmpty ? [] : [JSON.Member(XMLNames.text, text.json)]))
    }
}
