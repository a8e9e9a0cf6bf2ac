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
