import ReceiptSchemas
import ReceiptWire

/// It is handed in, so that the Kit needs no libxml2.
package typealias XMLParser = @Sendable (Bytes) throws(WireError) -> Document

/// XML and form bodies that are records themselves, as carriers and older processors post them.
extension Unwrapper {
    /// libxml2 compares each attribute of an element with all the others.
    private static let mostAttributes: Int = 1000
    /// A form with no more fields may be only a document, its signature and a password.
    private static let mostFieldsOfWrapper: Int = 3
    private static let keysOfReceipts: [String] = [
        "receipt-data", "receipt_data", "receiptData", "receipt", "signedPayload",
    ]

    private func callback(_ body: Value) -> PlainJSON {
        PlainJSON(document: body, family: schemas.ownFamily(of: body), mayBeCopy: false)
    }

    /// A form that holds a receipt is only its wrapper.
    mutating func unwrap(form: Value, of text: Bytes) throws(Unreadable) -> any Envelope {
        let whole = callback(form)
        guard whole.family == nil else { return whole }
        let namesReceipt = Self.keysOfReceipts.contains { form[$0] != nil }
        var inner = self
        do {
            let envelope = try inner.unwrapText(text, in: text)
            let isWrapper = namesReceipt || form.members.count { _ in true } <= Self.mostFieldsOfWrapper
            guard isWrapper || envelope.isFromStore(schemas: schemas) else { return whole }
            self = inner
            return envelope
        } catch {
            guard namesReceipt || error.resemblesReceipt else { return whole }
            self = inner
            throw error
        }
    }

    /// Nil for an error page.
    func callback(inXML text: Bytes) throws(Unreadable) -> PlainJSON? {
        guard let parseXML else { return nil }
        let extent = XMLExtent(starting: text)
        // A team may have described even what looks like an error page.
        let isOfOwnFamily =
            extent.root?.split(separator: .colon).last.map { schemas.ownTopKeys.contains($0.text) } == true
        guard extent.mayBeCallback || isOfOwnFamily else { return nil }
        guard !Self.hasTooManyAttributes(text) else { throw Unreadable(.tooLarge, resemblesReceipt: isOfOwnFamily) }
        do {
            let body = callback(try parseXML(text).root)
            let hasFields = body.document.members.contains { $0.value.kind == .object }
            return body.family != nil || (extent.mayBeCallback && hasFields) ? body : nil
        } catch {
            if case .closed = extent.end { throw Unreadable(error, in: "XML", resemblesReceipt: isOfOwnFamily) }
            throw Unreadable(.cutOff, place: "XML: its root element has no end", resemblesReceipt: isOfOwnFamily)
        }
    }

    /// Each attribute has an equals sign and two quotes, and no `<` lies between two of one element.
    private static func hasTooManyAttributes(_ text: Bytes) -> Bool {
        text.occurrences(of: .equals) > mostAttributes
            && text.split(separator: .lessThan).contains { tag in
                min(tag.occurrences(of: .equals), (tag.occurrences(of: .quote) + tag.occurrences(of: .apostrophe)) / 2)
                    > mostAttributes
            }
    }
}
