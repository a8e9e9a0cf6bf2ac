/// The first identifier octet of an ASN.1 element (X.690 section 8.1.2).
package struct BERTag: Hashable, Sendable, CustomStringConvertible {
    package let rawValue: UInt8

    package init(_ rawValue: UInt8) { self.rawValue = rawValue }

    package static var boolean: BERTag { BERTag(0x01) }
    package static var integer: BERTag { BERTag(0x02) }
    package static var bitString: BERTag { BERTag(0x03) }
    package static var octetString: BERTag { BERTag(0x04) }
    package static var null: BERTag { BERTag(0x05) }
    package static var objectIdentifier: BERTag { BERTag(0x06) }
    package static var utf8String: BERTag { BERTag(0x0C) }
    package static var printableString: BERTag { BERTag(0x13) }
    package static var ia5String: BERTag { BERTag(0x16) }
    package static var utcTime: BERTag { BERTag(0x17) }
    package static var generalizedTime: BERTag { BERTag(0x18) }
    package static var chunkedOctetString: BERTag { BERTag(0x24) }
    package static var sequence: BERTag { BERTag(0x30) }
    package static var set: BERTag { BERTag(0x31) }

    /// A constructed, context-specific tag: `[number]`.
    package static func context(_ number: UInt8) -> BERTag { BERTag(0xA0 | number) }

    private static let names: [BERTag: String] = [
        .boolean: "BOOLEAN", .integer: "INTEGER", .bitString: "BIT STRING", .octetString: "OCTET STRING",
        .null: "NULL", .objectIdentifier: "OBJECT IDENTIFIER", .utf8String: "UTF8String",
        .printableString: "PrintableString", .ia5String: "IA5String", .utcTime: "UTCTime",
        .generalizedTime: "GeneralizedTime", .chunkedOctetString: "OCTET STRING in chunks", .sequence: "SEQUENCE",
        .set: "SET",
    ]

    package init?(name: String) {
        guard let tag = Self.names.first(where: { $0.value == name })?.key else { return nil }
        self = tag
    }

    package var isConstructed: Bool { rawValue & 0x20 != 0 }

    package var isText: Bool {
        switch self {
        case .utf8String, .ia5String, .printableString, .utcTime, .generalizedTime: true
        default: false
        }
    }

    package var description: String {
        Self.names[self] ?? (rawValue & 0xC0 == 0x80 ? "[\(rawValue & 0x1F)]" : "tag 0x\(Hex.encode(rawValue))")
    }
}

extension Bytes {
    /// Whether it starts with a SEQUENCE of a long or indefinite length, as a PKCS#7 receipt does and no UTF-8 text.
    package var startsLikeASN1: Bool {
        first == BERTag.sequence.rawValue && (0x80...0x88).contains(dropFirst().first ?? 0)
    }
}
