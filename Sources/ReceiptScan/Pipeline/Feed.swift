import ReceiptDumps
import ReceiptFindings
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

    private let files: [DumpFile]
    private let options: DumpOptions
    private let probe: any ReceiptProbe
    private var current: (reader: DumpReader, partitionDay: Day?)?
    private var failures: [Int: DumpError] = [:]
    private var batchCount: Int = 0
    private var bytesOfFinishedFiles: Int = 0

    /// One for each file that has been reached.
    private(set) var sources: [Report.Source] = []
    private(set) var recordsRead: Int = 0

    init(files: [DumpFile], options: DumpOptions, probe: any ReceiptProbe) {
        self.files = files
        self.options = options
        self.probe = probe
    }

    var bytesRead: Int { bytesOfFinishedFiles + (current?.reader.bytesRead ?? 0) }

    /// A partition may be empty, but a file that the user named may not.
    var problems: [String] {
        sources.indices.compactMap { index in
            let isEmpty = sources[index].records == 0 && files[index].isNamed
            let cause = failures[index]?.description ?? (isEmpty ? "it holds no records" : nil)
            return cause.map {
                "\(sources[index].path == DumpFile.standardInput ? "standard input" : sources[index].path): \($0)"
            }
        }
    }

    mutating func next() -> Work? {
        while current != nil || sources.count < files.count {
            guard let (reader, partitionDay) = current else {
                openNextFile()
                continue
            }
            let file = sources.count - 1
            if let batch = reader.nextBatch() {
                defer { batchCount += 1 }
                return Work(
                    number: batchCount, file: file, source: files[file].path, partitionDay: partitionDay, batch: batch)
            }
            failures[file] = reader.failure
            sources[file].isWhole = reader.failure == nil
            bytesOfFinishedFiles += reader.bytesRead
            current = nil
        }
        return nil
    }

    mutating func count(records: Int, passedOver: Int, for work: Work) {
        sources[work.file].records += records
        sources[work.file].passedOver += passedOver
        recordsRead += records
    }

    private mutating func openNextFile() {
        let index = sources.count
        sources.append(Report.Source(path: files[index].path))
        do {
            let reader = try DumpReader(files[index], options: options, probe: probe)
            sources[index].layout = reader.summary
            current = (reader, files[index].partitionDay)
        } catch {
            failures[index] = error
        }
    }
}
