import Foundation

extension Bytes {
    /// Like `firstIndex(of:)`, at the speed of `memchr`.
    package func position(of byte: UInt8) -> Int? {
        withUnsafeBytes { buffer in
            guard let base = buffer.baseAddress, let found = memchr(base, Int32(byte), buffer.count) else { return nil }
            return startIndex + (UnsafeRawPointer(found) - base)
        }
    }

    /// Like `==`, at the speed of `memcmp`.
    package func isSame(as other: Bytes) -> Bool {
        guard count == other.count else { return false }
        return withUnsafeBytes { mine in
            other.withUnsafeBytes { theirs in
                guard let left = mine.baseAddress, let right = theirs.baseAddress else { return true }
                return memcmp(left, right, mine.count) == 0
            }
        }
    }

    package func occurrences(of byte: UInt8) -> Int {
        var rest = self
        var total = 0
        while let found = rest.position(of: byte) {
            total += 1
            rest = rest[(found + 1)...]
        }
        return total
    }

    /// The standard library's search for a subsequence is not specialized, and takes 1,000 instructions a byte.
    package func firstRange(of text: String) -> Range<Int>? {
        let wanted = text.utf8Bytes
        guard let first = wanted.first else { return nil }
        var start = startIndex
        while let found = self[start...].position(of: first) {
            if self[found...].prefix(wanted.count).isSame(as: wanted) { return found..<found + wanted.count }
            start = found + 1
        }
        return nil
    }

    package func contains(_ text: String) -> Bool { firstRange(of: text) != nil }
}
