import ReceiptSchemas
import ReceiptWire

/// Turns an object whose keys are attributes' names or numbers into the payload of a PKCS#7 receipt.
struct AttributeEncoder {
    let family: Family?

    /// A value that is written with `tag`, whatever the schema says. In JSON it is `{"IA5String": "text"}`.
    static func tagged(_ value: JSON, as tag: BERTag) -> JSON { [tag.description: value] }

    func encode(_ object: JSON, at path: String = "") -> [UInt8] {
        func attributes(of member: JSON.Member) -> [[UInt8]] {
            let field = family?.field(at: path.member(member.key))
            let type = Int64(field?.attribute ?? Int(member.key) ?? 0)
            return (member.value.array ?? [member.value]).map { value in
                let content = octets(of: value, usualTag: field?.tag, at: path.member(member.key) + "[]")
                return DER.sequence(DER.integer(type), DER.integer(1), DER.element(.octetString, content))
            }
        }
        // DER would sort the purchases too, but their order is for the draft to say.
        let members = object.members ?? []
        let single = members.filter { $0.value.array == nil }.flatMap(attributes).sorted {
            $0.lexicographicallyPrecedes($1)
        }
        return DER.element(
            .set, Array((single + members.filter { $0.value.array != nil }.flatMap(attributes)).joined()))
    }

    /// Raw attributes are given in hexadecimal. A value of the wrong type is written as that type.
    private func octets(of value: JSON, usualTag: BERTag?, at path: String) -> [UInt8] {
        if let only = value.members?.first, value.members?.count == 1, let tag = BERTag(name: only.key) {
            return Self.element(only.value, tag: tag)
        }
        switch value {
        case .object, .array: return encode(value, at: path)
        case .null: return Self.element(value, tag: .null)
        case .boolean: return Self.element(value, tag: .boolean)
        case .number: return Self.element(value, tag: .integer)
        case .string: return Self.element(value, tag: usualTag.flatMap { $0 == .integer ? nil : $0 } ?? .utf8String)
        }
    }

    /// A whole number past 63 bits, from its decimal digits.
    private static func wideInteger(_ digits: Bytes) -> [UInt8]? {
        guard !digits.isEmpty, digits.count <= 200, digits.allSatisfy(\.isDigit) else { return nil }
        var magnitude = [UInt8](repeating: 0, count: digits.count / 2 + 1)
        for digit in digits {
            var carry = Int(digit - .digitZero)
            for place in magnitude.indices.reversed() {
                carry += Int(magnitude[place]) * 10
                magnitude[place] = UInt8(carry & 0xFF)
                carry = carry >> 8
            }
        }
        var encoded: [UInt8] = []
        DER.append(unsigned: magnitude[...], to: &encoded)
        return encoded
    }

    private static func element(_ value: JSON, tag: BERTag) -> [UInt8] {
        let text = (value.scalarText ?? "").utf8Bytes
        switch tag {
        case .integer: return Int64(text.text).map(DER.integer) ?? wideInteger(text) ?? DER.element(.utf8String, text)
        case .boolean: return DER.element(tag, [value.boolean == false ? 0 : 0xFF])
        case .octetString: return Hex.decode(text) ?? Array(text)
        default: return DER.element(tag, tag.isText ? text : [])
        }
    }
}
