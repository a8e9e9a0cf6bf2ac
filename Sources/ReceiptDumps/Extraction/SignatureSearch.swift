import ReceiptWire

/// Finds the signature of a Google purchase among the keys of a wrapper that no description covers.
enum SignatureSearch {
    /// In base64, under Google's key of 2,048 bits. No signed document is shorter.
    private static let signatureLength: Int = 342

    /// Beside the purchase, its name or its form is enough. Further away it needs both, since a row may also have the
    /// signature of a request.
    static func signature(in object: Value, holdsPurchase: Bool) -> Bytes? {
        let texts = object.members.filter { $0.value.kind == .string && !$0.value.isEmpty }
        func isNamed(_ key: Value, _ word: String) -> Bool { key.text.lowercased().utf8Bytes.contains(word) }
        let certain = texts.first { isNamed($0.key, "sig") && hasForm($0.value.bytes) }
        let likely =
            holdsPurchase
            ? texts.first { isNamed($0.key, "signature") } ?? texts.first { hasForm($0.value.bytes) } : nil
        if let found = certain ?? likely { return found.value.bytes }
        return object.members.lazy.filter { $0.value.kind == .object }
            .compactMap { signature(in: $0.value, holdsPurchase: false) }.first
    }

    private static func hasForm(_ text: Bytes) -> Bool {
        let digits = text.prefix { Base64.standard.isDigit($0) || Base64.url.isDigit($0) }
        return digits.count == signatureLength && text.count <= signatureLength + 2
    }

    /// How many keys and strings could be a signature or a signed document. It is far cheaper than a search.
    static func clues(in value: Value) -> Int {
        value.document.withTape { tape in
            (value.index..<value.endIndex).count { index in
                tape.kind(at: index) == .string
                    && tape.withSpan(at: index) { text in
                        text.count >= signatureLength
                            || (text.count >= 9 && text.extracting(last: 8).isSpelled("ignature"))
                    }
            }
        }
    }
}
