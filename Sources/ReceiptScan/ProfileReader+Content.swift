import ReceiptDumps
import ReceiptProfile

extension ProfileReader {
    private static let mostBytes: Int = 1 << 30

    package mutating func read(_ content: PlainContent) throws(DumpError) -> Profile {
        let stored = Self.isProfile(content.start) ? try content.whole(limit: Self.mostBytes) : content.start
        do { return try read(stored) } catch { throw DumpError(error.description) }
    }
}
