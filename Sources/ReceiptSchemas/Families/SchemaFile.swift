import ReceiptWire

/// The text of one schema file, in UTF-8.
package struct SchemaFile: Sendable {
    package let path: String
    package let text: Bytes

    package init(path: String, text: Bytes) {
        self.path = path
        self.text = text
    }

    package func parsed() throws(SchemaError) -> JSON {
        do {
            return try JSON(parsing: text)
        } catch {
            throw SchemaError(file: "\(path):\(error.line(in: text))", error.description)
        }
    }
}
