import Foundation
import ReceiptSchemas
import ReceiptWire

/// What `schema learn` and `schema import` share.
extension Settings {
    func write(schema: JSON, saying summary: String, notes: [String]) throws {
        if let path = self[.output], path.contains("/") {
            try OutputFile.createFolder(NSString(string: path).deletingLastPathComponent)
        }
        try OutputFile.write(schema.pretty, to: self[.output])
        Terminal.complain(summary + (notes.isEmpty ? "" : "; review this before you use it:"))
        for note in notes { Terminal.note("  - \(note.printable)\n") }
    }
}

extension Command {
    static func requireNewFamily(_ name: String) throws {
        guard try SchemaSet()[name] != nil else { return }
        throw Failure("\(name) is built in; extend it as docs/schemas.md describes")
    }
}
