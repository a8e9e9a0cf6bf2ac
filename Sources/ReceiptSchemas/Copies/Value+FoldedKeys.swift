import ReceiptWire

extension Value {
    /// As much of an object as recognition looks at, with its keys folded.
    var withFoldedKeys: Value {
        var builder = DocumentBuilder(expectedBytes: 512)
        builder.addFolded(self, levels: 3)
        return builder.finish().root
    }
}

extension DocumentBuilder {
    /// Marks test only a value's type, or the range of a whole number.
    private static var longestNumber: Int { 20 }

    fileprivate mutating func addFolded(_ value: Value, levels: Int) {
        guard value.isContainer else { return add(value.kind, value.bytes.prefix(Self.longestNumber)) }
        let opening = open(value.kind)
        for (key, member) in value.members where levels > 0 {
            addKey(key.bytes.folded)
            addFolded(member, levels: levels - 1)
        }
        close(opening)
    }
}
