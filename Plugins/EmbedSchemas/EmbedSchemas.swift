import Foundation
import PackagePlugin

/// Compiles `schemas/` into the program, so that a copied binary works alone.
///
/// SwiftPM's own `.embedInCode` writes array literals, which take the compiler over a minute.
@main
struct EmbedSchemas: BuildToolPlugin {
    func createBuildCommands(context: PluginContext, target: Target) throws -> [Command] {
        let folder = context.package.directoryURL.appending(path: "schemas")
        let names = try FileManager.default.subpathsOfDirectory(atPath: folder.path).filter { $0.hasSuffix(".json") }
            .sorted()
        let output = context.pluginWorkDirectoryURL.appending(path: "EmbeddedSchemas.swift")
        return [
            .buildCommand(
                displayName: "Embedding schemas", executable: try context.tool(named: "SchemaEmbedder").url,
                arguments: [output.path, folder.path] + names, inputFiles: names.map { folder.appending(path: $0) },
                outputFiles: [output])
        ]
    }
}
