/// An ASN.1 OBJECT IDENTIFIER, held as its content octets so that comparing needs no decoding.
package struct OID: Hashable, Sendable, CustomStringConvertible {
    package let content: Bytes

    package init(content: Bytes) { self.content = content }

    package init(_ first: UInt64, _ second: UInt64, _ rest: UInt64...) {
        content = Bytes(
            ([first * 40 + second] + rest).flatMap { arc in
                let shifts = stride(from: 63, through: 0, by: -7).filter { $0 == 0 || arc >> $0 != 0 }
                return shifts.map { UInt8(arc >> $0 & 0x7F) | ($0 == 0 ? 0 : 0x80) }
            })
    }

    package var description: String {
        var arcs: [UInt64] = []
        var arc: UInt64 = 0
        for byte in content {
            arc = arc << 7 | UInt64(byte & 0x7F)
            guard byte < 0x80 else { continue }
            arcs += arcs.isEmpty ? [min(arc / 40, 2), arc - 40 * min(arc / 40, 2)] : [arc]
            arc = 0
        }
        return arcs.map(String.init).joined(separator: ".")
    }

    package static let data: OID = OID(1, 2, 840, 113549, 1, 7, 1)
    package static let signedData: OID = OID(1, 2, 840, 113549, 1, 7, 2)
    package static let contentType: OID = OID(1, 2, 840, 113549, 1, 9, 3)
    package static let messageDigest: OID = OID(1, 2, 840, 113549, 1, 9, 4)
    package static let rsaEncryption: OID = OID(1, 2, 840, 113549, 1, 1, 1)
    package static let sha1: OID = OID(1, 3, 14, 3, 2, 26)
    package static let sha256: OID = OID(2, 16, 840, 1, 101, 3, 4, 2, 1)
    package static let sha384: OID = OID(2, 16, 840, 1, 101, 3, 4, 2, 2)
    package static let sha512: OID = OID(2, 16, 840, 1, 101, 3, 4, 2, 3)
}
