/// A mistake in a schema file.
package struct SchemaError: Error, CustomStringConvertible {
    package var file: String?
    /// A JSON pointer into the schema, with references already followed.
    package let pointer: String
    package let cause: String

    package init(file: String? = nil, at pointer: String = "", _ cause: String) {
        self.file = file
        self.pointer = pointer
        self.cause = cause
    }

    package var description: String {
        [file, pointer.isEmpty ? nil : "at \(pointer)", cause].compactMap(\.self).joined(separator: ": ")
    }

    func found(in file: String) -> SchemaError { SchemaError(file: self.file ?? file, at: pointer, cause) }
}
