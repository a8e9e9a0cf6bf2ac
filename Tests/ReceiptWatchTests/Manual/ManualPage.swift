import Foundation
import Testing

/// The README or a page of `docs`, as far as tests read it.
struct ManualPage: CustomTestStringConvertible {
    struct Block {
        let language: String
        let content: String
    }

    /// From the project's root.
    let path: String
    let blocks: [Block]
    private let prose: String

    init(_ path: String) throws {
        self.path = path
        let text = try String(contentsOf: Workspace.project.appending(path: path), encoding: .utf8)
        let pieces = text.components(separatedBy: "```").enumerated()
        prose = pieces.filter { $0.offset.isMultiple(of: 2) }.map(\.element).joined()
        blocks = pieces.filter { !$0.offset.isMultiple(of: 2) }.map { _, piece in
            let language = piece.prefix { $0 != "\n" }
            return Block(language: String(language), content: String(piece.dropFirst(language.count + 1).dropLast()))
        }
    }

    static func all() throws -> [ManualPage] {
        let names = try FileManager.default.contentsOfDirectory(atPath: Workspace.project.appending(path: "docs").path)
        return try (["README.md"] + names.filter { $0.hasSuffix(".md") }.sorted().map { "docs/" + $0 }).map(Self.init)
    }

    var testDescription: String { path }
    var links: [String] { prose.matches(of: /\]\(([^)]+)\)/).map { String($0.1) } }

    /// As GitHub makes them from headings.
    var anchors: [String] {
        prose.split(separator: "\n").filter { $0.hasPrefix("#") }.map { heading in
            heading.drop { $0 == "#" }.dropFirst().lowercased().replacing(/[^a-z0-9 -]/, with: "").replacing(
                " ", with: "-")
        }
    }

    /// The commands that start with `cd samples`, each with the text that follows it.
    var examplesOnSamples: [Block] {
        func isOnSamples(_ place: Int) -> Bool { place >= 0 && blocks[place].content.hasPrefix("cd samples") }
        return blocks.indices.filter { isOnSamples($0) || (blocks[$0].language == "text" && isOnSamples($0 - 1)) }
            .map { blocks[$0] }
    }
}
