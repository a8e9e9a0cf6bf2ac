import ReceiptConfig
import ReceiptWire
import ReceiptXML

extension Tree {
    /// An element becomes a map of its attributes and children, or else its text. Children of one name become a list.
    /// A property list becomes what it describes.
    init(xml text: Bytes, firstLine: Int) throws(TreeError) {
        do {
            self = try XMLElement.withRoot(of: text) { root in
                let element = Element(xml: root, lineOffset: firstLine - 1)
                return root.name == "plist"
                    ? element.children.first?.plistValue ?? Tree(.null, line: 1)
                    : Tree(.map([Entry(key: root.name, line: element.line, value: element.tree)]), line: element.line)
            }
        } catch {
            throw TreeError(line: error.line + firstLine - 1, error.cause)
        }
    }
}

private struct Element {
    let xml: XMLElement
    let lineOffset: Int

    var line: Int { xml.line + lineOffset }
    var children: [Element] { xml.children.map { Element(xml: $0, lineOffset: lineOffset) } }

    private func scalar(_ text: String) -> Tree { Tree(.scalar(text), line: line) }

    var tree: Tree {
        let text = scalar(xml.text.utf8Bytes.trimmed.text)
        var entries = xml.attributes.map { Tree.Entry(key: $0, line: line, value: scalar($1)) }
        for (name, alike) in children.groupedInOrder(by: \.xml.name) {
            let value = alike.count == 1 ? alike[0].tree : Tree(.list(alike.map(\.tree)), line: alike[0].line)
            entries.append(Tree.Entry(key: name, line: alike[0].line, value: value))
        }
        guard !entries.isEmpty else { return text }
        return Tree(
            .map(entries + (text.text == "" ? [] : [Tree.Entry(key: "$text", line: line, value: text)])), line: line)
    }

    var plistValue: Tree {
        let children = children
        switch xml.name {
        case "array":
            return Tree(.list(children.map(\.plistValue)), line: line)
        case "dict":
            let entries = zip(children, children.dropFirst()).filter { $0.0.xml.name == "key" }.map { key, value in
                Tree.Entry(key: key.xml.text, line: key.line, value: value.plistValue)
            }
            return Tree(.map(entries), line: line)
        default:
            return scalar(xml.name == "true" || xml.name == "false" ? xml.name : xml.text)
        }
    }
}
