import Foundation

extension Bytes {
    /// Like `firstIndex(of:)`, at the speed of `memchr`.
    package func position(of byte: UInt8) -> Int? {
        withSpan { $0.position(of: byte, from: 0) }.map { startIndex + $0 }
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
        withSpan { bytes in
            var start = 0
            var total = 0
            while let found = bytes.position(of: byte, from: start) {
                start = found + 1
                total += 1
            }
            return total
        }
    }

    /// The standard library's search for a subsequence is not specialized, and takes 1,000 instructions a byte.
    /// An empty text is found nowhere.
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

extension Span<UInt8> {
    @inline(__always)
    func position(of byte: UInt8, from start: Int) -> Int? {
        extracting(start..<count).withUnsafeBytes { rest in
            guard let base = rest.baseAddress, let found = memchr(base, Int32(byte), rest.count) else { return nil }
            return start + (UnsafeRawPointer(found) - base)
        }
    }
}
