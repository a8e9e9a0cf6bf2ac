import ReceiptWire

extension Framer {
    mutating func nextJSONValue() -> Row? {
        guard moveToNextValue() else {
            if itemsRead != nil { cutOff = DumpError("the JSON list is cut off at line \(line)") }
            return nil
        }
        var extent = JSONExtent()
        var scanned = 0
        var tooLarge: Row?
        while true {
            if let length = extent.end(in: window.unread.dropFirst(scanned)) {
                return finish(scanned + length, or: tooLarge)
            }
            scanned = window.unread.count
            if scanned > Limits.recordBytes {
                tooLarge = tooLarge ?? oversized()
                skip(scanned)
                scanned = 0
            }
            guard window.extend() else { break }
        }
        if extent.isOpen {
            cutOff = DumpError("the JSON value that starts on line \(tooLarge?.line ?? line) is cut off")
        }
        return finish(scanned, or: tooLarge)
    }

    private mutating func finish(_ length: Int, or tooLarge: Row?) -> Row {
        let taken = take(length)
        var row = tooLarge ?? taken
        itemsRead = itemsRead.map { $0 + 1 }
        row.item = itemsRead
        return row
    }

    /// Passes over white space, commas and the brackets of a top-level list. False at the end of the stream.
    private mutating func moveToNextValue() -> Bool {
        while skip(while: { $0.isSpace || $0 == .comma }) {
            guard window.unread.first == (itemsRead == nil ? .openBracket : .closeBracket) else { return true }
            itemsRead = itemsRead == nil ? 0 : nil
            skip(1)
        }
        return false
    }
}

/// Finds where a JSON value ends by its brackets and quotes alone, across any number of pieces.
struct JSONExtent {
    private var depth: Int = 0
    private var isInString: Bool = false
    private var isEscaped: Bool = false
    private var hasStarted: Bool = false

    var isOpen: Bool { depth > 0 || isInString }

    /// How many bytes of `piece` belong to the value, or nil if it goes on.
    mutating func end(in piece: Bytes) -> Int? {
        piece.withSpan { text in
            var offset = 0
            while true {
                if isInString, !isEscaped { offset = text.endOfPlainJSONText(from: offset) }
                guard offset < text.count else { return nil }
                let byte = text[offset]
                if isInString {
                    isInString = isEscaped || byte != .quote
                    isEscaped = !isEscaped && byte == .backslash
                    if !isOpen { return offset + 1 }
                } else if depth == 0, hasStarted, byte.isSpace || byte == .comma || byte == .closeBracket {
                    return offset
                } else if byte == .quote {
                    isInString = true
                } else if byte == .openBrace || byte == .openBracket {
                    depth += 1
                } else if byte == .closeBrace || byte == .closeBracket {
                    depth -= 1
                    if depth <= 0 { return offset + 1 }
                }
                offset += 1
                hasStarted = true
            }
        }
    }
}
