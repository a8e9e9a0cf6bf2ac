import ReceiptWire

extension Framer {
    /// What stands between the documents is a row for each line, so that nothing is lost.
    mutating func nextXMLDocument() -> Row? {
        repeat {
            skip(window.unread.prefix(while: \.isSpace).count)
        } while window.unread.isEmpty && window.extend()
        guard window.unread.first == .lessThan else { return nextLine() }
        while true {
            let extent = XMLExtent(starting: window.unread)
            if let length = extent.length { return take(length) }
            let scanned = window.unread.count
            guard scanned <= Limits.recordBytes else {
                cutOff = DumpError("the XML that starts on line \(line) is over \(Limits.recordBytes >> 20) MiB")
                return nil
            }
            // Twice as much each time, since the search starts anew.
            window.fetch(atLeast: scanned * 2)
            guard window.unread.count == scanned else { continue }
            if extent.mayBeCallback { cutOff = DumpError("the XML that starts on line \(line) is cut off") }
            return extent.mayBeCallback ? take(scanned) : nextLine()
        }
    }
}
