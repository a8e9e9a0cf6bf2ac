import ReceiptDumps
import ReceiptFormats
import ReceiptProfile
import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// Hands out the batches of one source after another, and keeps account of each source.
struct BatchQueue {
    struct Work: Sendable {
        /// The batch's place among all batches.
        let number: Int
        /// The source's place among all sources.
        let source: Int
        let sourceName: String
        let partitionDay: Day?
        let batch: Batch
    }

    /// What a thread found in one batch.
    struct Counts {
        var records: Int = 0
        var passedOver: Int = 0
        var refusedSignatures: Int = 0

        mutating func add(_ examined: ExaminedRecord) {
            records += 1
            if examined.reading.hasRefusedSignature, !examined.cellKey.isDiscredited { refusedSignatures += 1 }
        }
    }

    private static let mostFilesNamed: Int = 10

    let totalBytes: Int
    /// The sources that turned out to be profiles, by their place.
    private(set) var storedProfiles: [Int: Profile] = [:]
    private(set) var recordsRead: Int = 0

    private let sources: [any RecordSource]
    private let options: DumpOptions
    private let schemas: SchemaSet
    private let probe: ReceiptProbe
    /// Nil where only records will do.
    private var profileReader: ProfileReader?
    /// One for each source that has been reached.
    private var reached: [SourceSummary] = []
    private var current: (reader: DumpReader, partitionDay: Day?)?
    private var failures: [Int: DumpError] = [:]
    private var refusedSignatures: [Int: Int] = [:]
    private var batchCount: Int = 0
    private var bytesOfFinishedSources: Int = 0

    init(sources: [any RecordSource], options: DumpOptions, reader: ReceiptReader, readsProfiles: Bool) {
        self.sources = sources
        self.options = options
        schemas = reader.schemas
        probe = reader.probe
        profileReader = readsProfiles ? ProfileReader(schemas: schemas) : nil
        totalBytes = sources.reduce(0) { $0 + $1.size }
    }

    var bytesRead: Int { bytesOfFinishedSources + (current?.reader.bytesRead ?? 0) }

    var summaries: [SourceSummary] {
        var summaries = reached
        for index in refusedSignatures.keys { summaries[index].isWhole = false }
        return summaries
    }

    /// One wrong flag fails every file, and is said once. It has no count, so that it reads the same each night.
    var problems: [String] {
        let failed = reached.indices.compactMap { index in
            problem(ofSource: index).map { (name: sources[index].name.pathInWords, cause: $0) }
        }
        return failed.groupedInOrder(by: \.cause).flatMap { cause, files in
            files.count > Self.mostFilesNamed
                ? ["\(files[0].name) and other files: \(cause)"] : files.map { "\($0.name): \(cause)" }
        }
    }

    private func problem(ofSource index: Int) -> String? {
        if let failure = failures[index] { return failure.description }
        if let refused = refusedSignatures[index] {
            return "\(refused.counting("record")) could not be verified: \(Signature.Fault.digestRefused); "
                + "docs/signatures.md says how to allow them"
        }
        return reached[index].records == 0 && sources[index].mustHoldRecords ? "it holds no records" : nil
    }

    mutating func next() -> Work? {
        while current != nil || reached.count < sources.count {
            guard let (reader, partitionDay) = current else {
                openNextSource()
                continue
            }
            let index = reached.count - 1
            if let batch = reader.nextBatch() {
                defer { batchCount += 1 }
                return Work(
                    number: batchCount, source: index, sourceName: batch.name(in: sources[index].name),
                    partitionDay: batch.partitionDay ?? partitionDay, batch: batch)
            }
            failures[index] = reader.failure
            reached[index].layout = reader.summary
            reached[index].advice = reader.advice
            reached[index].isWhole = reader.failure == nil
            bytesOfFinishedSources += reader.bytesRead
            current = nil
        }
        return nil
    }

    mutating func add(_ counts: Counts, of work: Work) {
        reached[work.source].records += counts.records
        reached[work.source].passedOver += counts.passedOver
        if counts.refusedSignatures > 0 { refusedSignatures[work.source, default: 0] += counts.refusedSignatures }
        recordsRead += counts.records
    }

    private mutating func openNextSource() {
        let index = reached.count
        let source = sources[index]
        reached.append(SourceSummary(path: source.name))
        if let reason = source.reasonToPassOver {
            reached[index].layout = reason
            reached[index].isWhole = true
            return
        }
        do throws(DumpError) {
            let content = try PlainContent(of: source, isLive: options.answersLive)
            guard !ProfileReader.isProfile(content.start) else { return try addProfile(in: content, asSource: index) }
            let reader = try DumpReader(content, options: options, probe: probe)
            current = (reader, source.partitionDay)
        } catch {
            failures[index] = error
        }
    }

    private mutating func addProfile(in content: PlainContent, asSource index: Int) throws(DumpError) {
        guard let profile = try profileReader?.read(content) else {
            throw DumpError("this is a profile, which holds counts but no records; give the dump that it was made from")
        }
        storedProfiles[index] = profile
        // Only a signature that needs a key from the user is ever unchecked for another reason than the machine's refusal.
        let refused = profile.keeping { key in
            key.signature == .unchecked && !key.isForeign && schemas.signing(of: key.family) == nil
        }
        if refused.recordCount > 0 { refusedSignatures[index] = refused.recordCount }
        reached[index].layout = (content.encodings + ["profile"]).joined(separator: ", ")
        reached[index].records = profile.recordCount
        reached[index].isWhole = true
    }
}
