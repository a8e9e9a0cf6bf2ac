/// Why a record, or a document inside one, could not be read. The raw values are part of finding ids.
package enum UnreadableCause: String, Sendable {
    case cutOff = "cut-off"
    case interrupted, malformed, placeholder
    case htmlPage = "html-page"
    case notAReceipt = "not-a-receipt"
    case tooLarge = "too-large"
    case tooDeep = "too-deep"
    case tooManyWrappers = "too-many-wrappers"
    case unclosedQuote = "unclosed-quote"
    case shortRow = "short-row"

}
