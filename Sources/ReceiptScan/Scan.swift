import Foundation
import ReceiptChecks
import ReceiptDumps
import ReceiptProfile
import ReceiptSchemas
import Synchronization

/// Reads dumps on several threads into one profile. The result does not depend on the number of threads.
package struct Scan: Sendable {
    /// Something written for each record. Any thread renders it, and it is written in input order.
    package struct Output: Sendable {
        /// What one batch of records gives.
        fileprivate typealias Batch = (render: (ExaminedRecord) -> Void, write: () throws -> Void)

        fileprivate let startBatch: @Sendable () -> Batch

        package init<Item>(
            render: @escaping @Sendable (ExaminedRecord, inout [Item]) -> Void,
            write: @escaping @Sendable ([Item]) throws -> Void
        ) {
            startBatch = {
                var items: [Item] = []
                return ({ render($0, &items) }, { try write(items) })
            }
        }
    }

    package struct Result: Sendable {
        package let profile: Profile
        package let sources: [SourceSummary]
        /// The inputs that could not be read in full, and why.
        package let problems: [String]
        /// One for each source, if the scan `keepsFileProfiles`.
        package let fileProfiles: [FileProfile]
    }

    package var examiner: Examiner
    package var options: DumpOptions = DumpOptions()
    package var jobs: Int = 1
    package var outputs: [Output] = []
    package var keepsFileProfiles: Bool = false
    /// Whether a stored profile counts like the dump that it was made from. Otherwise it is refused.
    package var readsProfiles: Bool = true
    package var progress: (any ScanProgress)?
    private var countsContents: Bool = true

    package init(examiner: Examiner) { self.examiner = examiner }

    package var schemas: SchemaSet { examiner.reader.schemas }

    /// For a job that takes the records from an output, and wants the profile only to say what was read.
    package mutating func skipRulesAndContents() {
        countsContents = false
        examiner.checker.ruleBook = RuleBook(schemas: schemas, skipping: Set(Rules.infos.map(\.id)))
    }

    /// Throws only what an output's `write` throws. What goes wrong with an input is in the result.
    package func run(_ sources: [any RecordSource]) throws -> Result {
        defer { progress?.finish() }
        let queue = Mutex(
            BatchQueue(sources: sources, options: options, reader: examiner.reader, readsProfiles: readsProfiles))
        let order = OutputOrder()
        let profiles = Mutex<[Int: FileProfile]>([:])
        DispatchQueue.concurrentPerform(iterations: max(1, jobs)) { _ in
            work(on: queue, writingIn: order) { source, profile in
                profiles.withLock { $0[source, default: FileProfile()].merge(profile) }
            }
        }
        if let failure = order.failure { throw failure }

        var bySource = profiles.withLock { $0 }
        for (source, stored) in queue.withLock({ $0.storedProfiles }) {
            bySource[source, default: FileProfile()].merge(fileProfile(of: stored))
        }
        return Result(
            profile: Profile(merging: bySource.values.map(\.profile)), sources: queue.withLock { $0.summaries },
            problems: queue.withLock { $0.problems },
            fileProfiles: keepsFileProfiles ? sources.indices.map { bySource[$0] ?? FileProfile() } : [])
    }

    /// What one thread does. Without `keepsFileProfiles`, it hands all its records in as those of the first source.
    private func work(
        on queue: borrowing Mutex<BatchQueue>, writingIn order: OutputOrder,
        handIn: (_ source: Int, FileProfile) -> Void
    ) {
        var builder = ProfileBuilder(countsContents: countsContents)
        var fileProfile = FileProfile()
        var source = 0
        func finishSource() {
            fileProfile.profile = builder.finish()
            handIn(source, fileProfile)
            builder = ProfileBuilder(countsContents: countsContents)
            fileProfile = FileProfile()
        }
        while order.failure == nil, let work = queue.withLock({ $0.next() }) {
            if keepsFileProfiles, work.source != source {
                finishSource()
                source = work.source
            }
            let batches = outputs.map { $0.startBatch() }
            var counts = BatchQueue.Counts()
            let passedOver = work.batch.forEachGroupOfRecords { records in
                let group = examiner.examine(records, from: work.sourceName, partitionDay: work.partitionDay)
                builder.add(contentsOf: group.map(\.profiled))
                for examined in group {
                    if keepsFileProfiles {
                        fileProfile.addFingerprint(
                            ofRow: examined.record.row, under: examined.cellKey,
                            dayWithoutTimeColumn: examined.dayWithoutTimeColumn)
                    }
                    for batch in batches { batch.render(examined) }
                    counts.add(examined)
                }
            }
            counts.passedOver = passedOver
            // Another thread may hold the queue while it waits on a pipe, whose writer waits for this answer.
            if !outputs.isEmpty {
                order.write(batch: work.number) {
                    for batch in batches { try batch.write() }
                }
            }
            queue.withLock { queue in
                queue.add(counts, of: work)
                progress?.show(bytes: queue.bytesRead, of: queue.totalBytes, records: queue.recordsRead)
            }
        }
        finishSource()
    }

    /// A stored profile, as if its dump had been scanned with these flags.
    private func fileProfile(of stored: Profile) -> FileProfile {
        let dated = stored.dating(undatedAs: examiner.fallbackDay)
        var fileProfile = keepsFileProfiles ? FileProfile(stored: dated, schemas: schemas) : FileProfile()
        fileProfile.profile = dated.restricted(by: examiner.checker)
        return fileProfile
    }
}

/// Is told how far a scan has got, by one thread at a time.
package protocol ScanProgress: Sendable {
    /// `totalBytes` is zero if it is not known, as for a pipe.
    func show(bytes: Int, of totalBytes: Int, records: Int)
    func finish()
}
