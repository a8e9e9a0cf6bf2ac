import ReceiptFindings
import ReceiptFixtures
import ReceiptMint
import ReceiptScan
import ReceiptSchemas

/// Finds a finding again by its id, in the inputs of the command that reported it.
package struct FindingLookup {
    package let id: String
    /// Nil for one of `fixtures`, unless the fixtures were given.
    package let finding: Finding?
    private let job: DriftJob
    private let schemas: SchemaSet

    package init(id: String, in request: DriftRequest, fixtures: Fixtures? = nil, analysis: Analysis) throws {
        let job = try DriftJob(request, in: analysis)
        let ofFixtures = try fixtures.map { fixtures in
            let profile = try analysis.scan.forFixtures.run(fixtures.sources).profile
            return fixtures.check.result(for: profile, against: job.traffic.profile).judgement.findings
        }
        self.id = id
        self.job = job
        schemas = analysis.schemas
        finding = ofFixtures?.first { $0.id == id } ?? job.finding(id: id)
    }

    /// The inputs that could not be read in full, which may be why nothing was found.
    package var problems: [String] { job.traffic.problems }

    /// Also that of a gap in the fixtures.
    package var subject: Finding.Subject? { finding?.subject ?? recipeForGap?.subject }

    /// How to mint a record that shows it. Nil if it was not found.
    package func recipe() throws(MintError) -> Recipe? {
        guard let finding else { return recipeForGap }
        return try Recipe(for: finding, in: job.traffic.profile, changes: job.drift.features, schemas: schemas)
    }

    /// A test for the records that it affects. What single records show is recognized even if it was not found.
    package var selector: @Sendable (ExaminedRecord) -> Bool {
        let subjects = finding.map { [$0.subject] + $0.related } ?? []
        let isChanged = job.drift.selector(for: subjects)
        let isPurchase = finding.flatMap(job.purchaseSelector)
        return { [id] record in
            let own = record.issues.lazy.filter(\.isCounted).map { Finding.Subject($0.issue) }
            return own.contains { $0.id == id || subjects.contains($0) } || isChanged(record.profiled)
                || isPurchase?(record.profiled) == true
        }
    }

    private var recipeForGap: Recipe? { Recipe(forGap: id, in: job.traffic.profile, schemas: schemas) }
}
