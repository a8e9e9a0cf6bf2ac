/// One input of a profile, and how it was read.
package struct SourceSummary: Sendable {
    package let path: String
    /// What was detected. Nil if the input could not be opened.
    package var layout: String?
    /// If no receipt was found at its start, what it held instead and which flag would read it.
    package var advice: String?
    package var records: Int = 0
    /// Rows that were no record: titles, comments, log lines without a receipt.
    package var passedOver: Int = 0
    /// Whether it was read to its end.
    package var isWhole: Bool = false

    package init(path: String) { self.path = path }
}
