import CXML
import ReceiptConfig
import ReceiptWire

extension Tree {
    /// An element becomes a map of its attributes and children, or else its text. Children of one name become a list.
    /// A property list becomes what it describes.
    ///
    /// Nothing is fetched and no entity is expanded.
    init(xml text: Bytes, firstLine: Int) throws(TreeError) {
        let options = [
            XML_PARSE_NONET, XML_PARSE_NOERROR, XML_PARSE_NOWARNING, XML_PARSE_NOCDATA, XML_PARSE_BIG_LINES,
            XML_PARSE_IGNORE_ENC,
        ]
        .reduce(0) { $0 | Int32($1.rawValue) }
        // The text is UTF-8 by now, whatever it declares. libxml2 would refuse it for one stray byte in a description.
        let utf8 = text.text.utf8Bytes
        guard let size = Int32(exactly: utf8.count), let context = xmlNewParserCtxt() else {
            throw TreeError(line: 1, "it is too large")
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
            throw TreeError(line: Int(error?.line ?? 1) + firstLine - 1, String(cause))
        }
        let element = Element(node: root, lineOffset: firstLine - 1)
        self =
            element.name == "plist"
            ? element.children.first?.plistValue ?? Tree(.null, line: 1)
            : Tree(.map([Entry(key: element.name, line: element.line, value: element.tree)]), line: element.line)
    }
}

private struct Element {
    let node: xmlNodePtr
    let lineOffset: Int

    var name: String { String(cString: node.pointee.name) }
    var line: Int { xmlGetLineNo(node) + lineOffset }

    var children: [Element] {
        Self.siblings(from: node.pointee.children).filter { $0.pointee.type == XML_ELEMENT_NODE }.map {
            Element(node: $0, lineOffset: lineOffset)
        }
    }

    private static func siblings(from first: xmlNodePtr?) -> [xmlNodePtr] {
        first.map { Array(sequence(first: $0) { $0.pointee.next }) } ?? []
    }

    private static func text(from first: xmlNodePtr?) -> String {
        siblings(from: first).filter { $0.pointee.type == XML_TEXT_NODE }.compactMap(\.pointee.content).map {
            String(cString: $0)
        }.joined()
    }

    private func scalar(_ text: String) -> Tree { Tree(.scalar(text), line: line) }

    var tree: Tree {
        let text = scalar(Self.text(from: node.pointee.children).utf8Bytes.trimmed.text)
        let attributes = node.pointee.properties.map { Array(sequence(first: $0) { $0.pointee.next }) } ?? []
        var entries = attributes.map {
            Tree.Entry(
                key: String(cString: $0.pointee.name), line: line, value: scalar(Self.text(from: $0.pointee.children)))
        }
        let children = children
        var byName = Dictionary(grouping: children, by: \.name)
        for child in children {
            guard let alike = byName.removeValue(forKey: child.name) else { continue }
            entries.append(
                Tree.Entry(
                    key: child.name, line: child.line,
                    value: alike.count == 1 ? child.tree : Tree(.list(alike.map(\.tree)), line: child.line)))
        }
        guard !entries.isEmpty else { return text }
        return Tree(
            .map(entries + (text.text == "" ? [] : [Tree.Entry(key: "$text", line: line, value: text)])), line: line)
    }

    var plistValue: Tree {
        let children = children
        switch name {
        case "array":
            return Tree(.list(children.map(\.plistValue)), line: line)
        case "dict":
            let entries = zip(children, children.dropFirst()).filter { $0.0.name == "key" }.map { key, value in
                Tree.Entry(key: Self.text(from: key.node.pointee.children), line: key.line, value: value.plistValue)
            }
            return Tree(.map(entries), line: line)
        default:
            return scalar(name == "true" || name == "false" ? name : Self.text(from: node.pointee.children))
        }
    }
}
