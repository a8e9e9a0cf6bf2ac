/// An indented listing of every element in some BER, as far as it can be read.
package struct BEROutline {
    package private(set) var lines: [String] = []
    /// What stopped the listing, if anything did.
    package private(set) var failure: WireError?

    package init(_ bytes: Bytes) {
        do { lines = try Self.list(BERReader(bytes), depth: 0) } catch { failure = error }
    }

    private static func list(_ level: BERReader, depth: Int) throws(WireError) -> [String] {
        var level = level
        var lines: [String] = []
        while !level.isAtEnd {
            let start = level
            let element = try level.read("an element")
            let size = element.isIndefinite ? "indefinite" : element.content.count.counting("byte")
            let heading =
                String(element.encoding.lowerBound).rightAligned(to: 6) + String(repeating: "  ", count: depth + 1)
                + "\(element.tag) (\(size))"
            if let inner = try children(of: element, at: start, depth: depth + 1) {
                lines += [heading] + inner
            } else {
                lines.append(heading + " " + summary(element.tag, level[element.content]))
            }
        }
        return lines
    }

    private static func children(of element: BERElement, at start: BERReader, depth: Int) throws(WireError) -> [String]?
    {
        guard element.tag == .octetString || element.tag == .chunkedOctetString else {
            return element.tag.isConstructed ? try list(start.contents(of: element), depth: depth) : nil
        }
        // Receipts nest further ASN.1 in octet strings, but some of those hold raw bytes.
        var reader = start
        let octets = try reader.enterOctetString("an octet string")
        guard let tag = octets.nextTag, tag.isText || [.integer, .sequence, .set].contains(tag) else { return nil }
        return try? list(octets, depth: depth)
    }

    private static func summary(_ tag: BERTag, _ content: Bytes) -> String {
        if tag.isText { return content.text.json.compact }
        if tag == .objectIdentifier { return OID(content: content).description }
        if tag == .integer, let decimal = BERInteger.decimal(content) { return decimal }
        return Hex.encode(content.prefix(24)) + (content.count > 24 ? "…" : "")
    }
}
