import ReceiptWire

/// Stops a small file from unpacking for hours. All of a file's layers and members count together.
final class ExpansionLimit {
    /// Twice what gzip can do to a run of zeros.
    private static let highestRatio: Int = 2000
    /// Up to so much, the ratio does not matter.
    private static let alwaysAllowed: Int = 256 << 20

    private let input: CountingStream
    private var unpacked: Int = 0

    init(of input: CountingStream) { self.input = input }

    /// The same bytes, which count toward the limit.
    func counting(_ stream: any ByteStream) -> any ByteStream { Counted(source: stream, limit: self) }

    private func add(_ count: Int) throws(DumpError) {
        unpacked += count
        guard unpacked > Self.alwaysAllowed, unpacked / Self.highestRatio > input.bytesRead else { return }
        throw DumpError(
            "it unpacks to more than \(Self.highestRatio.grouped) times its size; if you trust it, unpack it first")
    }

    private final class Counted: ByteStream {
        private let source: any ByteStream
        private let limit: ExpansionLimit

        init(source: any ByteStream, limit: ExpansionLimit) {
            self.source = source
            self.limit = limit
        }

        func nextPiece() throws(DumpError) -> Bytes? {
            let piece = try source.nextPiece()
            try limit.add(piece?.count ?? 0)
            return piece
        }
    }
}
