import ReceiptWire

/// A value of a YAML, JSON, XML or CSV file, and the line that it starts on. Scalars stay text as written, so `1.10` and `007` are never retyped.
package struct Tree: Sendable {
    package enum Content: Sendable {
        case null
        case scalar(String)
        case list([Tree])
        case map([Entry])
    }

    package struct Entry: Sendable {
        package let key: String
        package let line: Int
        package let value: Tree

        package init(key: String, line: Int, value: Tree) {
            self.key = key
            self.line = line
            self.value = value
        }
    }

    package let content: Content
    package let line: Int

    package init(_ content: Content, line: Int) {
        self.content = content
        self.line = line
    }

    package var isNull: Bool { if case .null = content { true } else { false } }
    package var text: String? { if case .scalar(let text) = content { text } else { nil } }
    package var entries: [Entry]? { if case .map(let entries) = content { entries } else { nil } }

    /// A list's items. A lone value is a list of one, and null a list of none.
    package var items: [Tree] {
        switch content {
        case .null: []
        case .list(let items): items
        case .scalar, .map: [self]
        }
    }

    package subscript(key: String) -> Tree? { entries?.first { $0.key == key }?.value }
}

package struct TreeError: Error, Equatable {
    package let line: Int
    package let cause: String

    package init(line: Int, _ cause: String) {
        self.line = line
        self.cause = cause
    }
}
