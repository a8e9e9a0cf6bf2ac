import CYAML
import ReceiptWire

extension Tree {
    /// Parses one document in UTF-8, with its anchors and merges resolved. An empty file is null.
    package init(yaml text: Bytes) throws(TreeError) {
        var builder = TreeBuilder(events: try Event.all(in: text)[...])
        self = builder.events.isEmpty ? Tree(.null, line: 1) : try builder.value().tree
        if let extra = builder.events.first {
            throw TreeError(line: extra.line, "expected one document, and this starts another")
        }
    }
}

/// What libyaml reports, copied out of its memory.
private struct Event {
    enum Kind {
        case scalar(String, isPlain: Bool)
        case alias, listStart, mapStart, end
    }

    let kind: Kind
    let line: Int
    let anchor: String?

    static func all(in text: Bytes) throws(TreeError) -> [Event] {
        let parser = UnsafeMutablePointer<yaml_parser_t>.allocate(capacity: 1)
        // libyaml reads from the input until it is done, and rejects a null pointer even for no bytes.
        let input = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: text.count + 1)
        _ = input.initialize(from: text)
        yaml_parser_initialize(parser)
        yaml_parser_set_input_string(parser, input.baseAddress, text.count)
        defer {
            yaml_parser_delete(parser)
            parser.deallocate()
            input.deallocate()
        }
        var events: [Event] = []
        var depth = 0
        while true {
            var raw = yaml_event_t()
            guard yaml_parser_parse(parser, &raw) == 1 else { throw failure(of: parser.pointee, in: text) }
            defer { yaml_event_delete(&raw) }
            if raw.type == YAML_STREAM_END_EVENT { return events }
            guard let event = Event(raw) else { continue }
            switch event.kind {
            case .listStart, .mapStart: depth += 1
            case .end: depth -= 1
            case .scalar, .alias: break
            }
            guard depth <= Limits.nesting else { throw .tooDeep(line: event.line) }
            events.append(event)
        }
    }

    private static func failure(of parser: yaml_parser_t, in text: Bytes) -> TreeError {
        let isEncoding = parser.error == YAML_READER_ERROR
        let line = isEncoding ? text.prefix(parser.problem_offset).occurrences(of: .newline) : parser.problem_mark.line
        let problem = parser.problem.map { String(cString: $0) } ?? "not YAML"
        return TreeError(
            line: line + 1,
            problem + (isEncoding ? "; save the file as UTF-8" : "; check the indentation and the quotes there"))
    }

    private init?(_ raw: yaml_event_t) {
        let anchor: UnsafeMutablePointer<UInt8>?
        switch raw.type {
        case YAML_SCALAR_EVENT:
            let scalar = raw.data.scalar
            let text = String(decoding: UnsafeBufferPointer(start: scalar.value, count: scalar.length), as: UTF8.self)
            kind = .scalar(text, isPlain: scalar.style == YAML_PLAIN_SCALAR_STYLE)
            anchor = scalar.anchor
        case YAML_ALIAS_EVENT:
            kind = .alias
            anchor = raw.data.alias.anchor
        case YAML_SEQUENCE_START_EVENT:
            kind = .listStart
            anchor = raw.data.sequence_start.anchor
        case YAML_MAPPING_START_EVENT:
            kind = .mapStart
            anchor = raw.data.mapping_start.anchor
        case YAML_SEQUENCE_END_EVENT, YAML_MAPPING_END_EVENT:
            kind = .end
            anchor = nil
        default: return nil
        }
        self.anchor = anchor.map { String(cString: $0) }
        line = raw.start_mark.line + 1
    }
}

extension TreeError {
    fileprivate static func tooDeep(line: Int) -> TreeError {
        TreeError(line: line, "nested too deeply: the limit is \(Limits.nesting) levels")
    }
}

private struct TreeBuilder {
    /// The extent of a tree with its aliases expanded, which a few lines can make astronomical.
    struct Extent {
        var values: Int = 1
        var levels: Int = 0
    }

    typealias Measured = (tree: Tree, extent: Extent)

    var events: ArraySlice<Event>
    var anchors: [String: Measured] = [:]

    mutating func value() throws(TreeError) -> Measured {
        guard let event = events.popFirst() else { return (Tree(.null, line: 1), Extent()) }
        var content = Tree.Content.null
        var extent = Extent()
        switch event.kind {
        case .alias:
            guard let known = event.anchor.flatMap({ anchors[$0] }) else {
                throw TreeError(line: event.line, "the alias after * has no anchor; if it is text, put it in quotes")
            }
            return known
        case .scalar(let text, let isPlain):
            if !isPlain || !["", "~", "null", "Null", "NULL"].contains(text) { content = .scalar(text) }
        case .listStart:
            content = .list(try children(addingTo: &extent))
        case .mapStart:
            content = .map(try Self.entries(children(addingTo: &extent)))
        case .end:
            break
        }
        let measured = (Tree(content, line: event.line), extent)
        if let anchor = event.anchor { anchors[anchor] = measured }
        return measured
    }

    private mutating func children(addingTo extent: inout Extent) throws(TreeError) -> [Tree] {
        var children: [Tree] = []
        while let next = events.first {
            if case .end = next.kind { break }
            let child = try value()
            extent.values += child.extent.values
            extent.levels = max(extent.levels, child.extent.levels + 1)
            guard extent.values <= Limits.tokens else {
                throw TreeError(line: next.line, "too many values: the limit is \(Limits.tokens.grouped)")
            }
            guard extent.levels <= Limits.nesting else { throw .tooDeep(line: next.line) }
            children.append(child.tree)
        }
        events = events.dropFirst()
        return children
    }

    private static func entries(_ keysAndValues: [Tree]) throws(TreeError) -> [Tree.Entry] {
        var own: [Tree.Entry] = []
        var merged: [Tree.Entry] = []
        var seen = Set<String>()
        for place in stride(from: 0, to: keysAndValues.count - 1, by: 2) {
            let key = keysAndValues[place]
            let value = keysAndValues[place + 1]
            guard let name = key.text else {
                throw TreeError(
                    line: key.line, "a key is empty, a list or a map; put text that starts with [ or { in quotes")
            }
            if name == "<<" {
                merged += value.items.flatMap { $0.entries ?? [] }
            } else {
                guard seen.insert(name).inserted else { throw TreeError(line: key.line, "'\(name)' is there twice") }
                own.append(Tree.Entry(key: name, line: key.line, value: value))
            }
        }
        return own + merged.filter { seen.insert($0.key).inserted }
    }
}
