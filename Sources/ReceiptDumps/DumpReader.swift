import ReceiptFormats
import ReceiptWire

/// Reads one source as a stream, whatever its compression, containers, encoding and layout.
package final class DumpReader {
    /// A container that is being read.
    private struct Level {
        let container: any Container
        let content: PlainContent
        /// The names of the members that lead to it.
        let members: [String]
    }

    /// What stands between a file's name and a member's in a locator: `export.zip!receipts.csv`.
    package static let memberSeparator: String = "!"
    /// An archive of archives of SQL dumps. Beyond this it is a trap.
    private static let deepestNesting: Int = 3
    private static let mostLayoutsNamed: Int = 3

    private let input: CountingStream
    private let detector: LayoutDetector
    /// Outermost first.
    private var levels: [Level] = []
    private var rows: RowStream?
    private var outermost: (encodings: [String], container: (any Container)?)
    private var layouts: [String] = []

    /// The first reason why a part of the source could not be read. Known once `nextBatch` has returned nil.
    package private(set) var failure: DumpError?
    /// If a file held no receipt at its start, what it held instead and which flag would read it.
    package private(set) var advice: String?

    package convenience init(bytes: Bytes, options: DumpOptions, probe: ReceiptProbe) throws(DumpError) {
        try self.init(
            PlainContent(of: MemoryDump(name: .standardInput, bytes: bytes)), options: options, probe: probe)
    }

    package init(_ content: PlainContent, options: DumpOptions, probe: ReceiptProbe) throws(DumpError) {
        input = content.input
        detector = LayoutDetector(options: options, probe: probe)
        outermost = (content.encodings, nil)
        try open(content, members: [])
        outermost.container = levels.first?.container
    }

    /// What was detected so far, as in "gzip, CSV, receipts in column 3".
    package var summary: String {
        let more = layouts.count > Self.mostLayoutsNamed ? ["and more"] : []
        let inner = (layouts.prefix(Self.mostLayoutsNamed) + more).joined(separator: "; ")
        return (outermost.encodings + [outermost.container?.summary, inner.nonEmpty].compactMap(\.self)).joined(
            separator: ", ")
    }

    /// How far into the file reading has got, before decompression.
    package var bytesRead: Int { input.bytesRead }

    /// A member that cannot be read does not stop the others.
    package func nextBatch() -> Batch? {
        while true {
            if let batch = rows?.nextBatch() { return batch }
            if let ended = rows.take(), let failure = ended.failure { note(failure, in: ended.members) }
            guard let level = levels.last else { return nil }
            var member: Member?
            do { member = try level.container.nextMember() } catch { note(error, in: level.members) }
            guard let member else {
                levels.removeLast()
                continue
            }
            let members = level.members + [member.name].compactMap(\.self)
            do { try open(member, of: level, members: members) } catch { note(error, in: members) }
        }
    }

    private func note(_ error: DumpError, in members: [String]) {
        let place = members.isEmpty ? "" : members.joined(separator: Self.memberSeparator).printable + ": "
        failure = failure ?? DumpError(place + error.description)
    }

    private func open(_ member: Member, of level: Level, members: [String]) throws(DumpError) {
        switch member.content {
        case .file(let stream):
            try open(level.content.member(stream), members: members)
        case .table(let window, let earlierRows):
            start(try RowStream(window, detector: tableDetector, members: members, earlierRows: earlierRows), under: [])
        }
    }

    private func open(_ content: PlainContent, members: [String]) throws(DumpError) {
        guard let container = try container(in: content) else {
            let rows = try RowStream(content.window, detector: detector, members: members)
            // One configuration may serve a database and plain files, so these flags are no mistake here.
            let isChoiceIgnored = detector.options.query != nil || detector.options.table != nil
            let remarks = isChoiceIgnored ? ["read whole, since --table and --query are for databases"] : []
            return start(rows, under: members.isEmpty ? [] : content.encodings, remarks: remarks)
        }
        guard levels.count < Self.deepestNesting else {
            throw DumpError("archives are nested more than \(Self.deepestNesting) deep; unpack the outer one first")
        }
        levels.append(Level(container: container, content: content, members: members))
    }

    private func start(_ stream: RowStream, under encodings: [String], remarks: [String] = []) {
        rows = stream
        advice = advice ?? stream.layout.advice
        let layout = (encodings + [stream.layout.reader.summary] + remarks).joined(separator: ", ")
        if layouts.count <= Self.mostLayoutsNamed, !layouts.contains(layout) { layouts.append(layout) }
    }

    private var tableDetector: LayoutDetector {
        LayoutDetector(options: detector.options, probe: detector.probe, isDatabaseTable: true)
    }

    private func container(in content: PlainContent) throws(DumpError) -> (any Container)? {
        func file(of format: String) throws(DumpError) -> String {
            if let path = content.file { return path }
            throw DumpError("\(format) cannot be read from a pipe or an archive; unpack it to a file")
        }
        let options = detector.options
        switch content.container {
        case .archive(let format):
            return try ArchiveContainer(format, in: content)
        case .sqlite:
            return try SQLiteContainer(
                path: file(of: "SQLite"), options: options, holdsReceipts: tableDetector.findsReceipts)
        case .parquet:
            return try ParquetContainer(path: file(of: "Parquet"))
        case nil:
            guard options.pattern == nil, SQLDumpContainer.mayStart(content.start) else { return nil }
            return SQLDumpContainer(content.window, table: options.table, holdsReceipts: tableDetector.findsReceipts)
        }
    }
}
