/// A class of bytes. In base64, testing for letters and digits by comparison mispredicts at every other byte.
package struct ByteSet: Sendable {
    private let isMember: [Bool]

    package init(where isMember: (UInt8) -> Bool) { self.isMember = (0...UInt8.max).map(isMember) }

    /// The longest start of `text` that is all members.
    package func prefix(of text: Bytes) -> Bytes {
        let length = isMember.withView { isMember in
            text.withSpan { text in
                var length = 0
                while length < text.count, isMember[Int(text[length])] { length += 1 }
                return length
            }
        }
        return text.prefix(length)
    }

    /// Each stretch of members in `text`.
    package func runs(in text: Bytes) -> [Bytes] {
        var rest = text
        var runs: [Bytes] = []
        while !rest.isEmpty {
            let run = prefix(of: rest)
            if !run.isEmpty { runs.append(run) }
            rest = rest.dropFirst(run.count + 1)
        }
        return runs
    }
}
