import ReceiptDumps
import ReceiptFixtures
import ReceiptFormats
import ReceiptReports
import ReceiptScan
import ReceiptSchemas
import ReceiptWire

/// A team's test receipts, and how they are to be compared.
package struct Fixtures {
    let sources: [any RecordSource]
    let check: FixtureCheck

    package init(sources: [any RecordSource], check: FixtureCheck) {
        self.sources = sources
        self.check = check
    }
}

/// Asks how far test receipts are from production.
package struct FixturesRequest {
    let fixtures: Fixtures
    let production: Traffic.Input

    package init(fixtures: Fixtures, production: Traffic.Input) {
        self.fixtures = fixtures
        self.production = production
    }
}

extension Analysis {
    package func report(for request: FixturesRequest) throws -> Report {
        let production = try Traffic(loading: request.production, with: scan)
        let check = request.fixtures.check
        let fixtures = try scan.forFixtures.run(request.fixtures.sources)
        let result = check.result(for: fixtures.profile, against: production.profile)
        var judgement = result.judgement
        judgement.problems += fixtures.problems + problems(of: production)
        judgement.requireKnownRecords(in: fixtures.profile, from: fixtures.sources)

        var report = assemble(
            on: fixtures.profile, from: fixtures.sources + production.sources, saying: judgement,
            searched: check.families.isEmpty ? [.fixtures] : [])
        // Whoever signed the fixtures says nothing of the store.
        report.signers = []
        report.period = result.period
        report.actions = [result.summary]
        report.coverage = result.coverage
        return report
    }
}

extension Recipe {
    /// Whether a record that was minted by this recipe shows the finding that it was made for.
    package func isShown(by record: Bytes, schemas: SchemaSet, now: Instant) throws -> Bool {
        let scan = Scan(examiner: Examiner(reader: ReceiptReader(schemas: schemas, trust: Trust()), now: now))
        return isShown(in: try scan.forFixtures.run([MemoryDump(name: "fixture", bytes: record)]).profile)
    }
}

extension Scan {
    /// The flags that say whose records count and in which columns they are describe production, not its fixtures.
    var forFixtures: Scan {
        var reader = examiner.reader
        reader.ignoresSignatures = true
        var scan = Scan(examiner: Examiner(reader: reader, now: examiner.now))
        scan.jobs = jobs
        scan.progress = progress
        return scan
    }
}
