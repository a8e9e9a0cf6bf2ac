extension Bytes {
    /// Only the letters and digits, in lower case, so that `productId`, `Product ID` and `product_id` are one name.
    package var folded: Bytes {
        guard allSatisfy(\.isASCII) else { return text.lowercased().filter { $0.isLetter || $0.isNumber }.utf8Bytes }
        return Bytes(lazy.filter(\.isAlphanumeric).map(\.lowercased))
    }
}

extension String {
    package var folded: String { utf8Bytes.folded.text }

    /// Whether `folded` would give this name. It allocates nothing for ASCII, since it is asked of each key of a library's copy.
    package func isFolded(to name: Bytes) -> Bool {
        guard utf8.allSatisfy(\.isASCII) else { return utf8Bytes.folded == name }
        var rest = name
        for byte in utf8 where byte.isAlphanumeric {
            guard rest.popFirst() == byte.lowercased else { return false }
        }
        return rest.isEmpty
    }
}

extension UInt8 {
    fileprivate var isASCII: Bool { self < 0x80 }
    fileprivate var lowercased: UInt8 { isUppercase ? self | 0x20 : self }
}
