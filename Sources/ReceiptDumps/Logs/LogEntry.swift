import ReceiptWire

/// What a program logged at one time, and what its log service says about that.
struct LogEntry: Sendable {
    var text: Bytes
    /// The service's envelope. A plain log has none.
    var fields: Value?
    /// Whether the runtime of a container cut the text short, and goes on with it in the next entry.
    var isPartial: Bool = false

    /// Those of Docker, CloudWatch, Cloud Logging, Datadog, Elasticsearch, journald and the usual JSON loggers.
    static let textKeys: [DottedKey] = [
        "log", "message", "@message", "textPayload", "msg", "jsonPayload.message", "attributes.message",
        "content.message", "_source.message", "Content", "Message", "MESSAGE", "line",
    ].map(DottedKey.init(dotted:))
    private static let timeKeys: [DottedKey] = [
        "time", "timestamp", "@timestamp", "date", "ts", "attributes.timestamp", "content.timestamp",
        "_source.@timestamp", "Date", "Timestamp", "__REALTIME_TIMESTAMP",
    ].map(DottedKey.init(dotted:))
    /// Keys that no table of receipts has.
    private static let marksOfService: [DottedKey] = [
        "stream", "ingestionTime", "logStreamName", "@message", "insertId", "logName", "textPayload", "jsonPayload",
        "attributes.service", "content.service",
    ].map(DottedKey.init(dotted:))
    /// Where a page of a service's API has its entries.
    private static let listKeys: [DottedKey] = [
        "events", "logEvents", "entries", "data", "logs", "results", "hits.hits",
    ]
    .map(DottedKey.init(dotted:))
    /// Docker cuts a line after 16 KiB, and spells a character that it cut in two with a few more bytes.
    private static let partialLengths: ClosedRange<Int> = 16_384...16_396

    /// A line of a plain log. Kubernetes writes `TIME stdout P TEXT` for a line that goes on.
    init(line: Bytes) {
        text = line
        let afterTime = line.prefix(48).drop { $0 != .space }
        isPartial = afterTime.hasPrefix(" stdout P ") || afterTime.hasPrefix(" stderr P ")
    }

    init(fields: Value) {
        self.fields = fields
        text = fields.first(of: Self.textKeys) { $0.kind == .string }?.bytes ?? []
        isPartial = Self.partialLengths.contains(text.count) && text.last != .newline && fields["stream"] != nil
    }

    /// The entries of a page, or nil if the object is none.
    static func all(onPage page: Value) -> [LogEntry]? {
        guard let list = page.first(of: listKeys, where: { $0.kind == .array }) else { return nil }
        let entries = list.elements.map { LogEntry(fields: $0.kind == .array ? object(ofPairs: $0) : $0) }
        return entries.first?.hasEnvelope != false && LogEntry(fields: page).time == nil ? entries : nil
    }

    /// CloudWatch Logs Insights gives an entry as a list of `{"field": …, "value": …}`.
    private static func object(ofPairs pairs: Value) -> Value {
        DocumentBuilder.object(
            pairs.elements.compactMap { pair in pair["field"].map { ($0.bytes, pair["value"]?.bytes ?? []) } })
    }

    var time: Bytes? { fields?.first(of: Self.timeKeys) { !$0.isContainer && $0.kind != .null }?.bytes }

    /// Whether it has the keys of a log entry, which a table of receipts may have too.
    var hasEnvelope: Bool { time != nil && (!text.isEmpty || isOfService) }

    var isOfService: Bool { fields?.first(of: Self.marksOfService) { _ in true } != nil }

    /// Standard output or standard error, if the entry says.
    var stream: Bytes? {
        fields.map { $0["stream"]?.bytes } ?? text.droppingWords(1).dropFirst().prefix { $0 != .space }
    }

    /// The text without what Kubernetes puts before each part of a line.
    var textOfPart: Bytes { fields == nil ? text.droppingWords(3).dropFirst() : text }
}

extension Value {
    fileprivate func first(of paths: [DottedKey], where isWanted: (Value) -> Bool) -> Value? {
        for path in paths {
            if let value = self[keys: path.keys], isWanted(value) { return value }
        }
        return nil
    }
}
