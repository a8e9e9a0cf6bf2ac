import Foundation
import ReceiptHistory
import ReceiptMint
import ReceiptProfile
import ReceiptSchemas
import SampleTraffic

/// What `make bench` measures on.
struct BenchInput {
    let schemas: SchemaSet
    let folder: URL

    func write() throws {
        try? FileManager.default.removeItem(at: folder)
        try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
        let mint = try Mint(root: TestRoot(), schemas: schemas)
        try Data(mint.root.certificate.pem.utf8).write(to: folder.appending(path: "roots.pem"))
        try write("receipts.txt") { try mint.appReceiptText($0.account.receiptAttributes) }
        try write("transactions.txt") { try mint.jws($0.transaction) }
        try write("responses.jsonl") { $0.account.verifyResponse.compact }
        for periods in [100, 1000] {
            try write("purchases-\(periods).txt", count: 100, periods: periods) {
                try mint.appReceiptText($0.account.receiptAttributes)
            }
        }
        try writeYear()
    }

    /// Distinct records, by default of one to three purchases.
    private func write(_ name: String, count: Int = 10_000, periods: Int? = nil, record: (Customer) throws -> String)
        throws
    {
        let now = Month(seed: 0, perDay: 0).firstDay.start
        let lines = try (0..<count).map {
            try record(Customer(seed: UInt64($0), at: now, periods: periods ?? 1 + $0 % 3)) + "\n"
        }
        try Data(lines.joined().utf8).write(to: folder.appending(path: name))
    }

    /// One minted week, stored 52 times over. The size of a day's profile hardly depends on its number of records.
    private func writeYear() throws {
        let simulator = try TrafficSimulator(schemas: schemas)
        let month = Month(seed: 1, perDay: 600)
        let week = Profile(merging: try (0..<7).map { try simulator.profile(of: month, day: $0) })
        let parts = (0..<52).map { age in
            let cells = week.cells.map { key, cell in
                var key = key
                key.day = key.day?.advanced(by: -7 * age)
                return (key, cell)
            }
            return (
                name: "export",
                fileProfile: FileProfile(
                    stored: Profile(cells: Dictionary(uniqueKeysWithValues: cells)), schemas: schemas)
            )
        }
        _ = try History(path: folder.appending(path: "year.db").path, creating: true, schemas: schemas).store(
            parts, allowingFewer: false)
    }
}
