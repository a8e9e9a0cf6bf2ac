import ReceiptFormats
import ReceiptWire

/// Works out a dump's layout from its first bytes, by trying each layout and counting the receipts it finds.
struct LayoutDetector {
    let options: DumpOptions
    let probe: ReceiptProbe
    /// Whether the dump is a table of a database, which was turned into JSON Lines.
    var isDatabaseTable: Bool = false

    /// The sample grows only while it leaves a question open.
    private static let sampleSizes: [Int] = [pieceSize, 1 << 20, 6 << 20, Limits.recordBytes + pieceSize]
    /// No header of a table is so long.
    private static let longestHeader: Int = 1024

    func layout(of window: Window) throws(DumpError) -> Layout {
        if let choice = options.plainColumns { return try PlainTableDetector(choice: choice, window: window).layout() }
        if window.unread.startsLikeASN1 {
            return Layout(framing: .wholeFile, reader: WholeRowReader(summary: "one binary receipt"))
        }
        if let layout = layout(ofPausedPipe: window) { return layout }
        var sizes = Self.sampleSizes[...]
        while true {
            let sample = Sample(of: window, size: sizes.removeFirst())
            let isLast = sample.isWholeDump || sizes.isEmpty
            let best = bestCandidate(for: sample)
            // What looks like a damaged receipt may be the start of one that is longer than the sample.
            guard best.score >= ProbeResult.repairable.rawValue || isLast else { continue }
            var layout = try best.layout()
            if best.score <= ProbeResult.damaged.rawValue { layout.advice = sample.advice(for: layout.framing) }
            do { return try settle(layout, on: sample) } catch { if isLast { throw error } }
        }
    }

    /// Whether the start of a table has a receipt. With `--column` or chosen columns, having those is enough.
    func findsReceipts(in window: Window) -> Bool {
        if options.plainColumns != nil { return (try? layout(of: window)) != nil && !window.unread.isBlank }
        for size in Self.sampleSizes {
            let sample = Sample(of: window, size: size)
            if bestCandidate(for: sample).score >= ProbeResult.repairable.rawValue { return true }
            if sample.isWholeDump { break }
        }
        return false
    }

    /// A server that writes one line waits for its answer, so the lines so far must do. Nil if the pipe keeps flowing.
    private func layout(ofPausedPipe window: Window) -> Layout? {
        var tried = 0
        while let lines = window.linesAtPause(longerThan: tried) {
            let sample = Sample(bytes: lines, isWholeDump: true)
            let best = bestCandidate(for: sample)
            if let layout = try? settle(best.layout(), on: sample),
                best.score >= ProbeResult.repairable.rawValue || (layout.framing == .lines && startsWithRecord(sample))
            {
                return layout
            }
            tried = lines.count
        }
        return nil
    }

    /// Whether the first line is a record, if a bad one, and not the header of a table or the start of a log.
    private func startsWithRecord(_ sample: Sample) -> Bool {
        let first = sample.bytes.trimmed.prefix { $0 != .newline }
        if let object = Cell.text(first).container { return !LogEntry(fields: object).hasEnvelope }
        return first.first == .lessThan || (first.count > Self.longestHeader && first.position(of: .comma) == nil)
    }

    private func settle(_ layout: Layout, on sample: Sample) throws(DumpError) -> Layout {
        var layout = layout
        layout.apply(options)
        var settled = options
        settled.dateOrder = try ColumnCheck(layout: layout, sample: sample).run()
        layout.apply(settled)
        return layout
    }

    private func bestCandidate(for sample: Sample) -> Candidate {
        let lines = sample.rows(.lines).filter { !$0.bytes.isComment }
        guard !isDatabaseTable else { return json(lines, framing: .lines, named: "rows") }
        if let pattern = options.pattern {
            let reader = PatternReader(pattern: pattern, receiptGroup: options.column ?? "receipt")
            return Candidate(score: ProbeResult.sound.rawValue) { Layout(framing: .lines, reader: reader) }
        }
        let logs = LogDetector(sample: sample, options: options, probe: probe)
        if isJSONAcrossLines(sample, lines: lines) {
            let values = json(sample.rows(.jsonValues), framing: .jsonValues, named: "JSON")
            return logs.logWithEnvelopes(.jsonValues, beating: values) ?? values
        }
        let byLine = json(lines, framing: .lines)
        if let log = logs.logWithEnvelopes(.jsonLines, beating: byLine) { return log }
        if !lines.isEmpty, byLine.score == lines.count * ProbeResult.sound.rawValue { return byLine }

        // Of equals the first wins. COPY is only offered on evidence, and then explains backslashes best.
        let tables = TableDetector(sample: sample, options: options, probe: probe)
        // The commas of a JSON object separate no cells, whether or not its family is known.
        let isJSONLines = lines.count { Cell.text($0.bytes).container != nil } * 2 > lines.count
        let csv = isJSONLines ? [tables.oneColumnCandidate] : tables.csvCandidates
        let structured = [tables.copyCandidate, byLine] + csv + [wrapped(lines, in: sample)]
        let best =
            structured.compactMap(\.self).reduce(nil) { best, next in next.score > best?.score ?? 0 ? next : best }
            ?? byLine
        let winner = logs.logWithEnvelopes(logs.tableForm, beating: best) ?? logs.plainLog(beating: best) ?? best
        return xmlDocuments(in: sample, lines: lines).flatMap { $0.score >= winner.score ? $0 : nil } ?? winner
    }

    /// A list, or an object or property list that is spread over lines, as opposed to one value a line.
    private func isJSONAcrossLines(_ sample: Sample, lines: [Row]) -> Bool {
        let start = sample.bytes.drop(while: \.isSpace)
        let firstLine = start.prefix { $0 != .newline }.trimmed
        let isWholeOnItsLine = Cell.text(firstLine).container != nil
        if start.first == .openBracket {
            let next = start.dropFirst().drop(while: \.isSpace)
            let opensList = next.isEmpty || next.hasPrefix("null") || next.first.map("{[]\"".utf8.contains) == true
            return opensList && !(isWholeOnItsLine && lines.count > 1)
        }
        guard start.first == .openBrace, !isWholeOnItsLine else { return false }
        guard firstLine.count > 1 else { return true }
        var extent = JSONExtent()
        guard let length = extent.end(in: start) else { return false }
        // Firehose and its like write one object straight after another.
        let isFollowed = start.dropFirst(length).first { !$0.isSpace } == .openBrace
        return (length > firstLine.count || isFollowed) && Cell.text(start.prefix(length)).container != nil
    }

    /// Nil unless some XML document is spread over lines, or shares its line with another.
    private func xmlDocuments(in sample: Sample, lines: [Row]) -> Candidate? {
        guard options.column == nil, lines.prefix(3).contains(where: { $0.bytes.trimmed.first == .lessThan }) else {
            return nil
        }
        let documents = sample.rows(.xmlDocuments).filter { row in
            let extent = XMLExtent(starting: row.bytes)
            return extent.mayBeCallback && extent.end == .closed(length: row.bytes.count)
        }
        let sharesLine = Set(documents.map(\.line)).count < documents.count
        guard sharesLine || documents.contains(where: { $0.bytes.position(of: .newline) != nil }) else { return nil }
        return Candidate(score: documents.reduce(0) { $0 + probe.result(forText: $1.bytes).rawValue }) {
            Layout(framing: .xmlDocuments, reader: WholeRowReader(summary: "XML"))
        }
    }

    private func json(_ rows: [Row], framing: Framing, named name: String? = nil) -> Candidate {
        var finder = ReceiptFinder(probe: probe)
        let cells = rows.map { Cell.text($0.bytes).parsed }
        let hits = cells.map { finder.search.hits(in: $0) }
        let objects = cells.compactMap(\.container)
        let container = name ?? (objects.isEmpty ? "one receipt a line" : "JSON Lines")
        let path = options.column.map(DottedKey.init)
        let hasNamedKey = path.map { path in cells.contains { !$0.matches(path.keys[...]).isEmpty } } ?? false
        return Candidate(score: max(hits.map(\.weight).reduce(0, +), hasNamedKey ? ProbeResult.repairable.rawValue : 0))
        {
            () throws(DumpError) in
            if let path, let name = options.column, !rows.isEmpty {
                guard hasNamedKey else { throw .noColumn(name, flag: "--column", among: objects.first?.keyNames ?? []) }
                finder.paths = [path]
                finder.isToldWhere = true
                finder.looksInside = hits.joined().contains { $0.path != path && $0.path.keys.starts(with: path.keys) }
            } else {
                try finder.learn(from: hits)
            }
            let usualKeys = zip(cells, hits).flatMap { cell, hits in hits.isEmpty ? [] : cell.container?.keyNames ?? []
            }
            let reader = JSONRowReader(finder: finder, container: container, usualKeys: Set(usualKeys))
            return Layout(framing: framing, reader: reader)
        }
    }

    private func wrapped(_ lines: [Row], in sample: Sample) -> Candidate? {
        guard let width = lines.first(where: { !$0.bytes.hasPrefix("-----") })?.bytes.count, (20...1024).contains(width)
        else { return nil }
        let framing = Framing.wrappedLines(width: width)
        let score = sample.rows(framing).reduce(0) { $0 + probe.result(forText: $1.bytes).rawValue }
        return Candidate(score: score) {
            Layout(framing: framing, reader: WholeRowReader(summary: "base64 broken into lines"))
        }
    }
}

extension Value {
    var keyNames: [String] { members.map(\.key.text) }
}
