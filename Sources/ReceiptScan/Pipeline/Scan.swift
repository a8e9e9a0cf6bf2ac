import Foundation
import ReceiptDumps
import ReceiptFindings
import ReceiptSchemas
import ReceiptWire
import Synchronization

/// Reads dumps on several threads into one profile. The result does not depend on the number of threads.
package struct Scan: Sendable {
    /// Something written for each record. Any thread renders it, and it is written in input order.
    package struct Output: Sendable {
        let render: @Sendable (ExaminedRecord, inout [UInt8]) -> Void
        let write: @Sendable ([UInt8]) throws -> Void

        package init(
            render: @escaping @Sendable (ExaminedRecord, inout [UInt8]) -> Void,
            write: @escaping @Sendable ([UInt8]) throws -> Void
        ) {
            self.render = render
            self.write = write
        }
    }

    package struct Result: Sendable {
        package var profile: Profile
        package var sources: [Report.Source]
        /// The inputs that could not be read in full, and why.
        package let problems: [String]
        /// One for each file, if the scan `keepsFileProfiles`.
        package var fileProfiles: [FileProfile]
    }

    package var examiner: Examiner
    package var options: DumpOptions = DumpOptions()
    package var jobs: Int = 1
    package var outputs: [Output] = []
    package var keepsFileProfiles: Bool = false
    /// Whether a stored profile counts like the dump that it was made from. Otherwise it is refused.
    package var readsProfiles: Bool = true
    /// Told the bytes and records read so far, by one thread at a time.
    package var progress: (@Sendable (_ bytes: Int, _ records: Int) -> Void)?

    package init(examiner: Examiner) { self.examiner = examiner }

    /// Throws only what an output's `write` throws. What goes wrong with an input is in the result.
    package func run(_ files: [any RecordSource]) throws -> Result {
        let schemas = examiner.reader.schemas
        let profileReader = readsProfiles ? ProfileReader(schemas: schemas) : nil
        let feed = Mutex(
            Feed(
                files: files, options: options, probe: examiner.reader.probe, profileReader: profileReader,
                schemas: schemas)
        )
        let turns = Turnstile()
        let fileProfiles = Mutex<[Int: FileProfile]>([:])
        DispatchQueue.concurrentPerform(iterations: max(1, jobs)) { _ in
            var builder = ProfileBuilder()
            var fileProfile = FileProfile()
            var file = 0
            func handIn() {
                fileProfile.profile = builder.finish()
                fileProfiles.withLock { $0[file, default: FileProfile()].merge(fileProfile) }
                builder = ProfileBuilder()
                fileProfile = FileProfile()
            }
            while turns.failure == nil, let work = feed.withLock({ $0.next() }) {
                if keepsFileProfiles, work.file != file {
                    handIn()
                    file = work.file
                }
                var rendered = outputs.map { _ in [UInt8]() }
                var records = 0
                var refused = 0
                let passedOver = work.batch.forEachRecord { record in
                    let examined = examiner.examine(record, from: work.source, partitionDay: work.partitionDay)
                    builder.add(examined)
                    if keepsFileProfiles { fileProfile.addFingerprint(of: examined) }
                    for (place, output) in outputs.enumerated() { output.render(examined, &rendered[place]) }
                    records += 1
                    if examined.reading.hasRefusedSignature, !examined.cellKey.isDiscredited { refused += 1 }
                }
                feed.withLock { feed in
                    feed.count(records: records, passedOver: passedOver, refusedSignatures: refused, for: work)
                    progress?(feed.bytesRead, feed.recordsRead)
                }
                guard !outputs.isEmpty else { continue }
                turns.pass(as: work.number) {
                    for (output, bytes) in zip(outputs, rendered) { try output.write(bytes) }
                }
            }
            handIn()
        }
        if let failure = turns.failure { throw failure }
        let (sources, problems) = feed.withLock { ($0.sources, $0.problems) }
        var byFile = fileProfiles.withLock { $0 }
        for (file, stored) in feed.withLock({ $0.storedProfiles }) {
            let dated = stored.dating(undatedAs: examiner.fallbackDay)
            var fileProfile = keepsFileProfiles ? FileProfile(stored: dated, schemas: schemas) : FileProfile()
            fileProfile.profile = dated.restricted(toApps: examiner.apps)
            byFile[file, default: FileProfile()].merge(fileProfile)
        }
        return Result(
            profile: Profile(merging: byFile.values.map(\.profile)), sources: sources, problems: problems,
            fileProfiles: keepsFileProfiles ? files.indices.map { byFile[$0] ?? FileProfile() } : [])
    }
}

/// Lets threads through one at a time, in the order of their numbers. After a failure it only lets them go.
private final class Turnstile: @unchecked Sendable {
    private let condition: NSCondition = NSCondition()
    private var turn: Int = 0
    private var firstFailure: (any Error)?

    var failure: (any Error)? { condition.withLock { firstFailure } }

    func pass(as number: Int, doing work: () throws -> Void) {
        condition.withLock {
            while turn != number { condition.wait() }
            do { if firstFailure == nil { try work() } } catch { firstFailure = error }
            turn += 1
            condition.broadcast()
        }
    }
}
