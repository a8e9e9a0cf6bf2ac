import ReceiptDumps
import ReceiptFindings
import ReceiptFormats
import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// Hands out the batches of one file after another, and keeps account of each file.
struct Feed {
    struct Work: Sendable {
        /// The batch's place among all batches.
        let number: Int
        let file: Int
        let source: String
        let partitionDay: Day?
        let batch: Batch
    }

    private let files: [any RecordSource]
    private let options: DumpOptions
    private let probe: ReceiptProbe
    /// Nil where only records will do.
    private var profileReader: ProfileReader?
    private let familiesWithDetachedSignature: Set<String?>
    private var refusedSignatures: [Int: Int] = [:]
    private var current: (reader: DumpReader, partitionDay: Day?)?
    private var failures: [Int: DumpError] = [:]
    private var batchCount: Int = 0
    private var bytesOfFinishedFiles: Int = 0

    /// One for each file that has been reached.
    private var reached: [Report.Source] = []
    /// The files that turned out to be profiles, by their place.
    private(set) var storedProfiles: [Int: Profile] = [:]
    private(set) var recordsRead: Int = 0

    init(
        files: [any RecordSource], options: DumpOptions, probe: ReceiptProbe, profileReader: ProfileReader?,
        schemas: SchemaSet
    ) {
        familiesWithDetachedSignature = Set(schemas.families.filter(\.hasDetachedSignature).map(\.name))
        self.files = files
        self.options = options
        self.probe = probe
        self.profileReader = profileReader
    }

    var bytesRead: Int { bytesOfFinishedFiles + (current?.reader.bytesRead ?? 0) }

    var sources: [Report.Source] {
        var sources = reached
        for index in refusedSignatures.keys { sources[index].isWhole = false }
        return sources
    }

    var problems: [String] {
        reached.indices.compactMap { index in
            let name = files[index].name == DumpFile.standardInput ? "standard input" : files[index].name
            return problem(ofFile: index).map { "\(name): \($0)" }
        }
    }

    private func problem(ofFile index: Int) -> String? {
        if let failure = failures[index] { return failure.description }
        if let refused = refusedSignatures[index] {
            return "\(refused.counting("record")) could not be verified: \(Signature.Fault.digestRefused); "
                + "docs/scanning.md says how to allow them"
        }
        return reached[index].records == 0 && files[index].mustHoldRecords ? "it holds no records" : nil
    }

    mutating func next() -> Work? {
        while current != nil || reached.count < files.count {
            guard let (reader, partitionDay) = current else {
                openNextFile()
                continue
            }
            let file = reached.count - 1
            if let batch = reader.nextBatch() {
                defer { batchCount += 1 }
                return Work(
                    number: batchCount, file: file, source: files[file].name, partitionDay: partitionDay, batch: batch)
            }
            failures[file] = reader.failure
            reached[file].isWhole = reader.failure == nil
            bytesOfFinishedFiles += reader.bytesRead
            current = nil
        }
        return nil
    }

    mutating func count(records: Int, passedOver: Int, refusedSignatures refused: Int, for work: Work) {
        reached[work.file].records += records
        reached[work.file].passedOver += passedOver
        if refused > 0 { refusedSignatures[work.file, default: 0] += refused }
        recordsRead += records
    }

    private mutating func openNextFile() {
        let index = reached.count
        let file = files[index]
        reached.append(Report.Source(path: file.name))
        if let reason = file.reasonToPassOver {
            reached[index].layout = reason
            reached[index].isWhole = true
            return
        }
        do throws(DumpError) {
            let content = try PlainContent(of: file)
            guard !ProfileReader.isProfile(content.start) else { return try addProfile(in: content, asFile: index) }
            let reader = try DumpReader(content, options: options, probe: probe)
            reached[index].layout = reader.summary
            current = (reader, file.partitionDay)
        } catch {
            failures[index] = error
        }
    }

    private mutating func addProfile(in content: PlainContent, asFile index: Int) throws(DumpError) {
        guard let profile = try profileReader?.read(content) else {
            throw DumpError("this is a profile, which holds counts but no records")
        }
        storedProfiles[index] = profile
        // Only a signature beside its document is ever unchecked for another reason than the machine's refusal.
        let refused = profile.keeping { key in
            key.signature == .unchecked && !key.isForeign && !familiesWithDetachedSignature.contains(key.family)
        }
        if refused.recordCount > 0 { refusedSignatures[index] = refused.recordCount }
        reached[index].layout = (content.encodings + ["profile"]).joined(separator: ", ")
        reached[index].records = profile.recordCount
        reached[index].isWhole = true
    }
}

extension ProfileReader {
    private static let mostBytes: Int = 1 << 30

    package mutating func read(_ content: PlainContent) throws(DumpError) -> Profile {
        let stored = Self.isProfile(content.start) ? try content.whole(limit: Self.mostBytes) : content.start
        do { return try read(stored) } catch { throw DumpError(error.description) }
    }
}
