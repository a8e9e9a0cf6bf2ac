import ReceiptFindings
import ReceiptFixtures
import ReceiptScan
import ReceiptSchemas
import ReceiptWire

/// Finds a finding again by its id, in the dumps, profiles, history and catalogs that a command was given.
struct FindingLookup {
    let id: String
    /// Whether there was anything to look in.
    let hasInput: Bool
    /// Nil for one of `fixtures`, unless the fixtures were given.
    private(set) var finding: Finding?
    private let profile: Profile
    private let schemas: SchemaSet
    private let problems: [String]

    init(_ text: String, in paths: [String], settings: Settings) throws {
        let id = text.lowercased()
        guard id.utf8.count == 8, Hex.decode(id.utf8Bytes)?.count == 4 else {
            throw Failure("expected a finding's id of 8 hexadecimal digits, not '\(id)'")
        }
        let scan = try settings.scan()
        let traffic = try Traffic(at: paths, history: settings[.history], scan: scan, settings: settings)
        let check = try DriftCheck(of: traffic, scan: scan, settings: settings)
        self.id = id
        profile = traffic.profile
        schemas = scan.examiner.reader.schemas
        problems = traffic.problems
        hasInput = !paths.isEmpty || settings[.history] != nil || check.catalogs != nil
        let ofFixtures = try settings.all(.fixtures).nonEmpty.map { fixtures in
            try settings.fixturesReport(on: fixtures, against: traffic, scan: scan).findings
        }
        finding = try ofFixtures?.first { $0.id == id } ?? check.finding(id: id)
    }

    /// Also that of a gap in the fixtures.
    var subject: Finding.Subject? { finding?.subject ?? gap?.subject }

    private var gap: Recipe? { Recipe(forGap: id, in: profile, schemas: schemas) }

    func recipe() throws -> Recipe {
        guard hasInput else {
            throw Failure("mint --finding needs the dumps or profiles that gave the finding, or --history DB")
        }
        guard let recipe = try finding.map({ try Recipe(for: $0, in: profile, schemas: schemas) }) ?? gap else {
            throw Failure(
                problems.first
                    ?? "these records have no finding \(id); give the same flags as to the command that reported it")
        }
        return recipe
    }
}
