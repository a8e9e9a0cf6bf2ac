import ReceiptFormats
import ReceiptWire

/// Works out a dump's layout from its first bytes, by trying each layout and counting the receipts it finds.
struct LayoutDetector {
    let options: DumpOptions
    let probe: ReceiptProbe

    /// The sample grows only while it leaves a question open.
    private static let sampleSizes: [Int] = [pieceSize, 1 << 20, 6 << 20, Limits.recordBytes + pieceSize]

    func layout(of window: Window) throws(DumpError) -> Layout {
        if PlainContent.isASN1(window.unread) {
            return Layout(framing: .wholeFile, reader: WholeRowReader(summary: "one binary receipt"))
        }
        var sizes = Self.sampleSizes[...]
        while true {
            let size = sizes.removeFirst()
            window.fetch(atLeast: size + 1)
            let sample = Sample(bytes: window.unread.prefix(size), isWholeDump: window.unread.count <= size)
            let isLast = sample.isWholeDump || sizes.isEmpty
            let best = bestCandidate(for: sample)
            // What looks like a damaged receipt may be the start of one that is longer than the sample.
            guard best.score >= ProbeResult.repairable.rawValue || isLast else { continue }
            var layout = try best.layout()
            layout.apply(options)
            do {
                var settled = options
                settled.dateOrder = try ColumnCheck(layout: layout, sample: sample).run()
                layout.apply(settled)
                return layout
            } catch {
                if isLast { throw error }
            }
        }
    }

    private func bestCandidate(for sample: Sample) -> Candidate {
        let lines = sample.rows(.lines).filter { !$0.bytes.isComment }
        if let pattern = options.pattern {
            let reader = PatternReader(pattern: pattern, receiptGroup: options.column ?? "receipt")
            return Candidate(score: ProbeResult.sound.rawValue) { Layout(framing: .lines, reader: reader) }
        }
        if isJSONAcrossLines(sample, lines: lines) { return json(sample.rows(.jsonValues), framing: .jsonValues) }
        let byLine = json(lines, framing: .lines)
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
        // Searching lines finds receipts in any layout, but passes over what it cannot read. It has to win clearly.
        let log = LogReader(finder: ReceiptFinder(probe: probe), key: options.column)
        let logScore = lines.reduce(0) { $0 + min(log.hits(in: $1.bytes).weight, ProbeResult.repairable.rawValue) }
        return logScore > best.score * 2 ? Candidate(score: logScore) { Layout(framing: .lines, reader: log) } : best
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

    private func json(_ rows: [Row], framing: Framing) -> Candidate {
        var finder = ReceiptFinder(probe: probe)
        let cells = rows.map { Cell.text($0.bytes).parsed }
        let hits = cells.map { finder.search($0) }
        let objects = cells.compactMap(\.container)
        let container = framing == .jsonValues ? "JSON" : objects.isEmpty ? "one receipt a line" : "JSON Lines"
        let path = options.column.map(DottedKey.init)
        let hasNamedKey = path.map { path in cells.contains { !$0.matches(path.keys[...]).isEmpty } } ?? false
        return Candidate(score: max(hits.map(\.weight).reduce(0, +), hasNamedKey ? ProbeResult.repairable.rawValue : 0))
        {
            () throws(DumpError) in
            if let path, let name = options.column, !rows.isEmpty {
                guard hasNamedKey else { throw .noColumn(name, flag: "--column", among: objects.first?.keyNames ?? []) }
                finder.paths = [path]
                finder.isToldWhere = true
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
