import ReceiptWire

/// What holds several dumps, one after another: an archive's files, or a database's tables.
protocol Container: AnyObject {
    /// What it is, for the report.
    var summary: String { get }

    /// Nil at the end. What is left of the member before is passed over.
    func nextMember() throws(DumpError) -> Member?
}

struct Member {
    enum Content {
        case file(any ByteStream)
        /// Rows as JSON Lines, which follow so many earlier rows of the same table.
        case table(Window, earlierRows: Int = 0)
    }

    /// Nil for the only one.
    let name: String?
    let content: Content
}

/// The files of a zip or tar archive.
final class ArchiveContainer: Container {
    private let archive: ArchiveStream
    private let expansion: ExpansionLimit

    init(_ format: ArchiveStream.Format, in content: PlainContent) throws(DumpError) {
        archive = try ArchiveStream(format, over: content.window)
        expansion = content.expansion
    }

    var summary: String { archive.format.rawValue }

    func nextMember() throws(DumpError) -> Member? {
        while let (name, hasContent) = try archive.nextEntry() {
            let folders = name.split(separator: "/").filter { $0 != "." && $0 != ".." }
            guard name != "[Content_Types].xml", !name.hasPrefix("xl/"), name != "mimetype" else {
                throw DumpError("this is a workbook; save it as CSV")
            }
            let stream = expansion.counting(archive)
            if hasContent, !folders.contains(where: DumpFile.isLitter) {
                return Member(name: folders.joined(separator: "/"), content: .file(stream))
            }
            // libarchive would unpack it unseen, and without a limit.
            while try stream.nextPiece() != nil {}
        }
        return nil
    }
}
