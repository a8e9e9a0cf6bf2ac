extension String {
    /// What stands for standard input in place of a path.
    package static let standardInput: String = "-"

    /// A path as a message names it.
    package var pathInWords: String { self == .standardInput ? "standard input" : self }
}
