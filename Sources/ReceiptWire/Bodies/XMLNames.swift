/// The keys that stand for what XML has besides elements, and the way back from them to XML.
package enum XMLNames {
    /// The text of an element that also has attributes or children.
    package static let text: String = "#text"
    /// What an attribute's name gets before it. The usual `@` would make a report hide it as an address.
    package static let attributePrefix: String = "_"

    /// The XML that reads back as `object`, on one line.
    package static func xml(of object: JSON) -> String {
        (object.members ?? []).map { elements(named: $0.key, of: $0.value) }.joined()
    }

    private static func elements(named name: String, of value: JSON) -> String {
        if let items = value.array { return items.map { elements(named: name, of: $0) }.joined() }
        guard value != .null else {
            return #"<\#(name) xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:nil="true"/>"#
        }
        var (attributes, content) = ("", escaped(value))
        for member in value.members ?? [] {
            if member.key.hasPrefix(attributePrefix), member.value.scalarText != nil {
                attributes += " \(member.key.dropFirst())=\"\(escaped(member.value))\""
            } else {
                content += member.key == text ? escaped(member.value) : elements(named: member.key, of: member.value)
            }
        }
        return "<\(name)\(attributes)>\(content)</\(name)>"
    }

    private static func escaped(_ scalar: JSON) -> String {
        (scalar.scalarText ?? "").unicodeScalars.map {
            "<>&\"\n\r\t".unicodeScalars.contains($0) ? "&#\($0.value);" : String($0)
        }
        .joined()
    }
}
