import CXML
import ReceiptWire

/// An element of a document that libxml2 has parsed. It must not outlive the call that gave it.
package struct XMLElement {
    package struct Failure: Error {
        package let line: Int
        /// In libxml2's words, which may quote the text.
        package let cause: String
    }

    private let node: xmlNodePtr

    /// libxml2 must be set up before several threads use it.
    private static let setUp: Void = xmlInitParser()
    /// Without `XML_PARSE_NOENT` and `XML_PARSE_DTDLOAD`, it expands no entity and loads no external one.
    private static let options: Int32 = [
        XML_PARSE_NONET, XML_PARSE_NOERROR, XML_PARSE_NOWARNING, XML_PARSE_NOCDATA, XML_PARSE_BIG_LINES,
        XML_PARSE_IGNORE_ENC,
    ]
    .reduce(0) { $0 | Int32($1.rawValue) }

    /// Parses `text`, and gives `read` its root element. Nothing is fetched and no entity is expanded.
    package static func withRoot<Result>(of text: Bytes, _ read: (XMLElement) -> Result) throws(Failure) -> Result {
        setUp
        // The text is UTF-8 by now, whatever it declares. libxml2 would refuse it for one stray byte in a description.
        let utf8 = text.text.utf8Bytes
        guard let size = Int32(exactly: utf8.count), let context = xmlNewParserCtxt() else {
            throw Failure(line: 1, cause: "it is too large")
        }
        defer { xmlFreeParserCtxt(context) }
        let document = utf8.withUnsafeBytes {
            xmlCtxtReadMemory(
                context, $0.baseAddress?.assumingMemoryBound(to: CChar.self), size, nil, "UTF-8", options)
        }
        defer { xmlFreeDoc(document) }
        guard let document, let root = xmlDocGetRootElement(document) else {
            let error = xmlCtxtGetLastError(context)?.pointee
            let cause = error?.message.map { String(cString: $0).prefix { $0 != "\n" } } ?? "not XML"
            throw Failure(line: Int(error?.line ?? 1), cause: String(cause))
        }
        return read(XMLElement(node: root))
    }

    /// Without its namespace's prefix.
    package var name: String { String(cString: node.pointee.name) }
    package var line: Int { xmlGetLineNo(node) }
    /// Its own text, and not that of its children.
    package var text: String { Self.text(from: node.pointee.children) }

    package var children: [XMLElement] {
        Self.siblings(from: node.pointee.children).filter { $0.pointee.type == XML_ELEMENT_NODE }.map(XMLElement.init)
    }

    package var attributes: [(name: String, text: String)] {
        let nodes = node.pointee.properties.map { Array(sequence(first: $0) { $0.pointee.next }) } ?? []
        return nodes.map { (String(cString: $0.pointee.name), Self.text(from: $0.pointee.children)) }
    }

    private static func siblings(from first: xmlNodePtr?) -> [xmlNodePtr] {
        first.map { Array(sequence(first: $0) { $0.pointee.next }) } ?? []
    }

    private static func text(from first: xmlNodePtr?) -> String {
        siblings(from: first).compactMap { node in
            switch node.pointee.type {
            case XML_TEXT_NODE: node.pointee.content.map { String(cString: $0) }
            case XML_ENTITY_REF_NODE: "&\(String(cString: node.pointee.name));"
            default: nil
            }
        }.joined()
    }
}
