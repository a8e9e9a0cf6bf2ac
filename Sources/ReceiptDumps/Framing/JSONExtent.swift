import ReceiptWire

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
