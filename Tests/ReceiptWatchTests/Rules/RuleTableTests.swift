import Foundation
import ReceiptChecks
import Testing

struct RuleTableTests {
    /// The breaches of the record that an example's command makes.
    private func breaches(of example: RuleInfo.Example, in workspace: Workspace) throws -> [RuleInfo] {
        let run = try workspace.run(example.command.replacing("test-root", with: "root"))
        let receipt = try #require(read(run.output).receipt, "\(example.summary) \(run.errors)")
        #expect(receipt.conforms, "\(example.summary)")
        return RuleBook(schemas: Shared.schemas).results(for: receipt).breaches.map(\.info)
    }

    @Test(arguments: Rules.infos.map(\.id)) func examplesHold(id: String) throws {
        let info = try #require(Rules.info(id))
        let workspace = try Workspace.withRoot()
        #expect(!info.keptBy.isEmpty)
        #expect(!info.brokenBy.isEmpty)
        for example in info.keptBy {
            let ids = try breaches(of: example, in: workspace).filter { $0.strength == .firm || $0.id == id }.map(\.id)
            #expect(ids == [], "\(example.summary)")
        }
        for example in info.brokenBy {
            let ids = try breaches(of: example, in: workspace).filter { $0.strength == .firm || $0.id == id }.map(\.id)
            #expect(Set(ids) == [id], "\(example.summary)")
        }
    }

    @Test func idsNeverChange() throws {
        let released = try String(contentsOf: Workspace.fixtures.appending(path: "rule-ids.txt"), encoding: .utf8)
        #expect(Rules.infos.map(\.id).sorted().asLines == released)
        #expect(Rules.infos.count <= RuleSet.RawValue.bitWidth)
    }
}
