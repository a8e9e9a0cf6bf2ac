import ReceiptWire

/// UTF-16, as PowerShell, SQL Server and Excel's "Unicode text" write it, turned into UTF-8.
final class UTF16Stream: ByteStream {
    private let source: Window
    private let isBigEndian: Bool

    init(_ source: Window, isBigEndian: Bool) {
        self.source = source
        self.isBigEndian = isBigEndian
    }

    func nextPiece() throws(DumpError) -> Bytes? {
        source.fetch(atLeast: 4)
        let bytes = source.unread
        guard bytes.count >= 2 else {
            if let failure = source.failure { throw failure }
            guard bytes.isEmpty else { throw DumpError("the UTF-16 text is cut off") }
            return nil
        }
        var units = stride(from: bytes.startIndex, to: bytes.endIndex - 1, by: 2).map { index in
            let unit = UInt16(bytes[index]) << 8 | UInt16(bytes[index + 1])
            return isBigEndian ? unit : unit.byteSwapped
        }
        if units.count > 1, units.last.map(UTF16.isLeadSurrogate) == true { units.removeLast() }
        source.consume(units.count * 2)
        return String(decoding: units, as: UTF16.self).utf8Bytes
    }
}

/// Text whose lines end in a carriage return alone, as Excel's "Macintosh" formats do, with line feeds instead.
final class CarriageReturnStream: ByteStream {
    private let source: Window

    init(_ source: Window) { self.source = source }

    func nextPiece() throws(DumpError) -> Bytes? {
        try source.nextPiece()?.map { $0 == .carriageReturn ? .newline : $0 }[...]
    }
}
