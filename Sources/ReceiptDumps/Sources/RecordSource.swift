import ReceiptWire

/// Where records come from. A source gives bytes, and their compression, encoding and layout are detected for it.
package protocol RecordSource: Sendable {
    /// What examples in reports and the parts of a history call it. For a file, its path.
    var name: String { get }
    /// The number of bytes that it will give, or zero where that is not known.
    var size: Int { get }
    /// The path of the file that it is, if that can be read in any order, as a database must be.
    var regularFile: String? { get }
    /// The day of its records, if the source itself says.
    var partitionDay: Day? { get }
    /// Whether it is a problem if it holds no records.
    var mustHoldRecords: Bool { get }
    /// Why it is left unread, where that is no problem.
    var reasonToPassOver: String? { get }

    func open() throws(DumpError) -> any ByteStream
}

extension RecordSource {
    package var size: Int { 0 }
    package var regularFile: String? { nil }
    package var partitionDay: Day? { nil }
    package var mustHoldRecords: Bool { true }
    package var reasonToPassOver: String? { nil }
}
