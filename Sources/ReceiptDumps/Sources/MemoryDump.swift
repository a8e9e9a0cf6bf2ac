import ReceiptWire

/// A dump that is already in memory.
package struct MemoryDump: RecordSource {
    package let name: String
    private let bytes: Bytes

    package init(name: String, bytes: Bytes) {
        self.name = name
        self.bytes = bytes
    }

    package var size: Int { bytes.count }

    package func open() -> any ByteStream { Window(over: bytes) }
}
