import ReceiptDumps
import ReceiptProfile
import ReceiptWire

extension ProfileReader {

    package mutating func read(_ content: PlainContent) throws(DumpError) -> Profile {
        let stored = Self.isProfile(content.start) ? try content.whole(limit: Limits.profileBytes) : content.start
        do { return try read(stored) } catch { throw DumpError(error.description) }
    }
}
