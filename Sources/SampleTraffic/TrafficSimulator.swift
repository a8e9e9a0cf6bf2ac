import ReceiptDumps
import ReceiptFormats
import ReceiptMint
import ReceiptProfile
import ReceiptScan
import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// Signs invented traffic and scans it, in memory.
package struct TrafficSimulator: Sendable {
    package var examiner: Examiner
    private let mint: Mint
    private let forger: Mint

    package init(schemas: SchemaSet) throws {
        mint = try Mint(root: TestRoot(), schemas: schemas)
        forger = try Mint(root: TestRoot(owner: "Forger"), schemas: schemas)
        let trust = Trust(extraRoots: Certificate.all(in: mint.root.certificate.pem.utf8Bytes) ?? [])
        examiner = Examiner(reader: ReceiptReader(schemas: schemas, trust: trust), now: Instant(milliseconds: 0))
    }

    package var rootPEM: String { mint.root.certificate.pem }

    /// JSON Lines of `id`, `received_at`, `app_version` and `receipt`.
    package func dump(of month: Month, day: Int) throws -> [UInt8] {
        var lines: [UInt8] = []
        for (number, arrival) in month.arrivals(onDay: day).enumerated() {
            try arrival.row(id: (day + 1) * 10_000 + number, mint: mint, forger: forger).write(to: &lines)
            lines.append(.newline)
        }
        return lines
    }

    package func profile(of month: Month, day: Int) throws -> Profile {
        try profile(of: dump(of: month, day: day), day: day, userColumn: nil)
    }

    package func profile(of game: Game, day: Int, hasUsers: Bool = true) throws -> Profile {
        let lines = game.rows(onDay: day).reduce(into: [UInt8]()) { lines, row in
            row.write(to: &lines)
            lines.append(.newline)
        }
        return lines.isEmpty ? Profile() : try profile(of: lines, day: day, userColumn: hasUsers ? "user" : nil)
    }

    private func profile(of dump: [UInt8], day: Int, userColumn: String?) throws -> Profile {
        var options = DumpOptions()
        options.column = "receipt"
        options.timeColumn = "received_at"
        options.segmentColumn = "app_version"
        options.userColumn = userColumn
        let reader = try DumpReader(bytes: dump[...], options: options, probe: examiner.reader.probe)
        var builder = ProfileBuilder()
        while let batch = reader.nextBatch() {
            _ = batch.forEachRecord { builder.add(examiner.examine($0, from: "day-\(day)").profiled) }
        }
        return builder.finish()
    }
}
