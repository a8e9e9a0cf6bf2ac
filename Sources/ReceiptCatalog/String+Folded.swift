import ReceiptWire

extension String {
    /// Only the letters and digits, in lower case, so that `Product ID` and `product_id` are one name.
    var folded: String {
        utf8.filter { $0.isAlphanumeric || $0 >= 0x80 }[...].text.lowercased().filter { $0.isLetter || $0.isNumber }
    }
}
