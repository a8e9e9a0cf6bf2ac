import Foundation
import ReceiptWire
import Testing

struct ManualTests {
    @Test func theTutorialsCommandsPrintWhatItShows() throws {
        let workspace = try Self.workspaceWithSamples()
        try Self.follow(ManualPage("docs/tutorial.md").blocks, in: workspace)
        #expect(try workspace.bytes("report.html").contains("Our parser takes both types"))
    }

    @Test(arguments: try ManualPage.all().filter { !$0.examplesOnSamples.isEmpty })
    func theExamplesOnSamplesPrintWhatThePageShows(page: ManualPage) throws {
        try Self.follow(page.examplesOnSamples, in: Self.workspaceWithSamples())
    }

    @Test(arguments: try ManualPage.all()) func eachLinkLeadsToAFileAndAHeading(page: ManualPage) throws {
        for link in page.links {
            let parts = link.split(separator: "#", omittingEmptySubsequences: false).map(String.init)
            let folder = (page.path as NSString).deletingLastPathComponent
            let path = parts[0].isEmpty ? page.path : (folder as NSString).appendingPathComponent(parts[0])
            try #require(
                FileManager.default.fileExists(atPath: Workspace.project.appending(path: path).path), "\(link)")
            if parts.count > 1 { #expect(try ManualPage(path).anchors.contains(parts[1]), "\(link)") }
        }
    }

    private static func workspaceWithSamples() throws -> Workspace {
        let workspace = try Workspace()
        try workspace.run("cp -R '\(Workspace.project.path)/samples' .")
        return workspace
    }

    /// Runs the blocks of commands. Each block of text must be part of what the commands before it print.
    private static func follow(_ blocks: [ManualPage.Block], in workspace: Workspace) throws {
        var output = ""
        for block in blocks {
            guard block.language == "sh" else {
                #expect(output.contains(block.content), "\(output)")
                continue
            }
            // Status 1 only says that there are findings.
            let run = try workspace.run("trap 'test $? -le 1 || exit 2' ERR\n" + block.content)
            try #require(run.status <= 1, "\(block.content): \(run.errors)")
            output = run.output
        }
    }
}
