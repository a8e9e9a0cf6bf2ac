/// Where a parser stopped and what it expected there. It never quotes the input, which may hold a secret.
package struct WireError: Error, Equatable, CustomStringConvertible {
    package enum Code: Sendable {
        /// The input ended early, and was sound up to there.
        case truncated
        case malformed
        case tooDeep
        case tooLarge
    }

    package let code: Code
    /// Bytes from the start of the parser's input.
    package let offset: Int
    package let expected: String

    package init(_ code: Code, at offset: Int, expected: String) {
        self.code = code
        self.offset = offset
        self.expected = expected
    }

    package static func tooDeep(at offset: Int) -> WireError {
        WireError(.tooDeep, at: offset, expected: "at most \(Limits.nesting) levels of nesting")
    }

    package var description: String {
        "expected \(expected) at byte \(offset)" + (code == .truncated ? ", but the input ends first" : "")
    }

    /// The line of `input`, counted from 1, on which the parser stopped.
    package func line(in input: Bytes) -> Int {
        input.prefix(offset).occurrences(of: .newline) + 1
    }
}
