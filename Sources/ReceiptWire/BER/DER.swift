/// Encodes ASN.1 elements.
package enum DER {
    package static func element(_ tag: BERTag, _ content: some Collection<UInt8>) -> [UInt8] {
        guard content.count >= 0x80 else { return [tag.rawValue, UInt8(content.count)] + content }
        let length = bigEndian(Int64(content.count)).drop { $0 == 0 }
        return [tag.rawValue, 0x80 | UInt8(length.count)] + length + content
    }

    /// BER's indefinite form, which Xcode writes.
    package static func indefinite(_ tag: BERTag, _ content: [UInt8]) -> [UInt8] {
        [tag.rawValue, 0x80] + content + [0, 0]
    }

    package static func sequence(_ elements: [UInt8]...) -> [UInt8] { element(.sequence, Array(elements.joined())) }

    package static func set(_ elements: [[UInt8]]) -> [UInt8] {
        element(.set, Array(elements.sorted { $0.lexicographicallyPrecedes($1) }.joined()))
    }

    package static func integer(_ value: Int64) -> [UInt8] {
        var content = bigEndian(value)[...]
        let filler: UInt8 = value < 0 ? 0xFF : 0
        while content.first == filler, let next = content.dropFirst().first, next & 0x80 == filler & 0x80 {
            content = content.dropFirst()
        }
        return element(.integer, content)
    }

    /// Appends an INTEGER of fewer than 127 bytes.
    package static func append(unsigned magnitude: Bytes, to output: inout [UInt8]) {
        let digits = magnitude.drop { $0 == 0 }
        let needsZero = (digits.first ?? 0x80) >= 0x80
        output.append(BERTag.integer.rawValue)
        output.append(UInt8(digits.count + (needsZero ? 1 : 0)))
        if needsZero { output.append(0) }
        output += digits
    }

    package static func identifier(_ oid: OID) -> [UInt8] { element(.objectIdentifier, oid.content) }

    private static func bigEndian(_ value: Int64) -> [UInt8] {
        stride(from: 56, through: 0, by: -8).map { UInt8(truncatingIfNeeded: value >> $0) }
    }
}
