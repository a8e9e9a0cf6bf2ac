import ReceiptWire

extension Framer {
    /// Each search that finds no end halves the reach of the next, down to this, or junk would take quadratic time.
    private static let shortestXMLReach: Int = 8 << 10

    /// What stands between the documents is a row for each line, so that nothing is lost.
    mutating func nextXMLDocument() -> Row? {
        _ = skip(while: \.isSpace)
        while true {
            let text = window.unread.prefix(xml.reach)
            let extent = XMLExtent(starting: text)
            switch extent.end {
            case .closed(let length), .interrupted(let length):
                // The children of a document that was cut off are not the file's usual root.
                if extent.mayBeCallback, xml.usualStart == nil, text.prefix(length).occurrences(of: .lessThan) > 2 {
                    xml.usualStart = extent.root.map { "<" + $0.text }
                }
                return take(length)
            case .notXML:
                return nextLine()
            case .open:
                // Twice as much each time, since the search starts anew.
                window.fetch(atLeast: min(text.count * 2, xml.reach))
                if window.unread.prefix(xml.reach).count == text.count { return takeUnclosed(text, extent) }
            }
        }
    }

    private mutating func takeUnclosed(_ text: Bytes, _ extent: XMLExtent) -> Row? {
        xml.reach = max(xml.reach / 2, Self.shortestXMLReach)
        guard let start = xml.usualStart, let root = extent.root else { return nextLine() }
        let afterRoot = text.dropFirst(root.endIndex - text.startIndex)
        if let next = afterRoot.firstRange(of: start) { return take(next.lowerBound - text.startIndex) }
        guard window.holdsTheRest, text.count == window.unread.count, extent.mayBeCallback else { return nextLine() }
        cutOff = DumpError("the XML that starts on line \(line) is cut off")
        return take(text.count)
    }
}
