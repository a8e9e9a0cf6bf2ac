import ReceiptWire

/// Finds the signature of a Google purchase among the keys of a wrapper that no description covers.
enum SignatureSearch {
    /// In base64, under Google's key of 2,048 bits. No signed document is shorter.
    private static let signatureLength: Int = 342

    /// One that is named so, in the object that holds the purchase. It may be of any form, as a forger's is.
    static func namedSignature(in object: Value) -> Bytes? {
        let named = object.members.filter { key, value in
            value.kind == .string && !value.isEmpty && key.text.lowercased().utf8Bytes.contains("signature")
        }
        return (named.first { hasForm($0.value.bytes) } ?? named.first)?.value.bytes
    }

    /// The strings at any depth that have the form of a signature.
    static func signatures(in value: Value) -> [Bytes] {
        (value.index..<value.endIndex).map { Value(document: value.document, index: $0) }
            .filter { $0.kind == .string && hasForm($0.bytes) }.map(\.bytes)
    }

    /// The same among the runs of base64 in a line, which may be escaped or percent-encoded.
    static func signatures(among runs: [Bytes]) -> [Bytes] {
        runs.filter { $0.count < 3 * signatureLength }
            .map { PercentEncoding.decode($0.filter { $0 != .backslash }[...])[...] }.filter(hasForm)
    }

    private static func hasForm(_ text: Bytes) -> Bool {
        guard (signatureLength...signatureLength + 2).contains(text.count) else { return false }
        return text.prefix { Base64.standard.isDigit($0) || Base64.url.isDigit($0) }.count == signatureLength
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
