import ReceiptWire

/// The normal word that a schema gives a role, in each form in which it is asked for with every record.
struct Meaning: Sendable {
    let text: String
    let fingerprint: UInt64
    let flag: Bool?
    let integer: Int64?
    let productKind: ProductKind?

    init(_ text: String) {
        self.text = text
        fingerprint = text.utf8Bytes.withSpan(StableHash.of(bytes:))
        flag = Bool(text)
        integer = Int64(text)
        productKind = ProductKind(rawValue: text)
    }
}
