import Foundation

/// The tool behind the EmbedSchemas plugin: `SchemaEmbedder OUTPUT FOLDER NAME…`.
@main
enum SchemaEmbedder {
    static func main() throws {
        let arguments = CommandLine.arguments
        let entries = try arguments.dropFirst(3).map { name in
            let text = try String(contentsOfFile: arguments[2] + "/" + name, encoding: .utf8)
            return "(\(name.debugDescription), ###\"\"\"\n\(text)\n\"\"\"###),\n"
        }
        let source = "enum EmbeddedSchemas {\nstatic let files: [(String, StaticString)] = [\n\(entries.joined())]\n}\n"
        try source.write(toFile: arguments[1], atomically: true, encoding: .utf8)
    }
}
