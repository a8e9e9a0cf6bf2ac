import ReceiptWire

/// Text in another encoding, such as the UTF-16 of PowerShell and SQL Server, turned into UTF-8.
final class DecodedStream: ByteStream {
    private let source: Window
    private let decoder: TextDecoder

    /// No encoding has a longer character or escape sequence.
    private static let longestCharacter: Int = 16

    init(_ source: Window, decoder: TextDecoder) {
        self.source = source
        self.decoder = decoder
    }

    func nextPiece() throws(DumpError) -> Bytes? {
        source.fetch(atLeast: Self.longestCharacter)
        let (text, consumed) = decoder.decode(source.unread)
        source.consume(consumed)
        guard consumed == 0 else { return text.isEmpty ? try nextPiece() : text }
        if let failure = source.failure { throw failure }
        guard source.unread.isEmpty else { throw DumpError("the \(decoder.encoding) text is cut off") }
        return nil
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
