import ReceiptAnalysis
import ReceiptFormats
import ReceiptProfile
import ReceiptReports
import ReceiptScan
import ReceiptSchemas
import ReceiptWire

extension Profile {
    /// What `drift` would report of this profile on the morning of `today`.
    package func driftReport(since baseline: Profile? = nil, schemas: SchemaSet, today: Day) -> Report {
        let examiner = Examiner(reader: ReceiptReader(schemas: schemas, trust: Trust()), now: today.start)
        let analysis = Analysis(scan: Scan(examiner: examiner))
        return DriftJob(of: Traffic(self), baseline: baseline.map(Traffic.init), in: analysis).report
    }
}
