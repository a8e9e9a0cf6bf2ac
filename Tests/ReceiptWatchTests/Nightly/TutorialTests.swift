import Foundation
import ReceiptWire
import Testing

struct TutorialTests {
    /// Each block of text in the tutorial is part of what the commands before it print.
    @Test func theTutorialsCommandsPrintWhatItShows() throws {
        let tutorial = try String(contentsOf: Workspace.project.appending(path: "docs/tutorial.md"), encoding: .utf8)
        let blocks = tutorial.split(separator: "```").enumerated().filter { !$0.offset.isMultiple(of: 2) }.map(
            \.element)
        let workspace = try Workspace()
        var last = try workspace.run("cp -R '\(Workspace.project.path)/samples' .")
        for block in blocks {
            let content = String(block.drop { $0 != "\n" }.dropFirst().dropLast())
            if block.hasPrefix("sh") {
                // Status 1 only says that there are findings.
                last = try workspace.run("trap 'test $? -le 1 || exit 2' ERR\n" + content)
                try #require(last.status <= 1, "\(content): \(last.errors)")
            } else {
                #expect(last.output.contains(content), "\(last.output)")
            }
        }
        #expect(try workspace.bytes("report.html").contains("Our parser takes both types"))
    }
}
