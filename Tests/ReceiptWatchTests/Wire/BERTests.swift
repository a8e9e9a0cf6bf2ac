import ReceiptMint
import ReceiptWire
import Testing

struct BERTests {
    @Test(
        arguments: [
            ([0x30], WireError.Code.truncated, 1), ([0x30, 0x05, 1], .truncated, 2), ([0x30, 0x82, 1], .truncated, 2),
            ([0x04, 0x80, 0, 0], .malformed, 1), ([0x30, 0x89], .malformed, 1), ([0x30, 0x80, 2, 1, 7], .truncated, 5),
            ([0x30, 0x88] + [UInt8](repeating: 0xFF, count: 8), .truncated, 10), ([0x30, 3, 2, 9, 0], .malformed, 4),
        ] as [([UInt8], WireError.Code, Int)])
    func anErrorNamesItsOffset(bytes: [UInt8], code: WireError.Code, offset: Int) throws {
        let failure = try #require(BEROutline(bytes[...]).failure)
        #expect(failure.code == code)
        #expect(failure.offset == offset)
    }

    @Test func anErrorSaysWhatWasExpected() {
        var reader = BERReader(DER.integer(1)[...])
        let failure = #expect(throws: WireError.self) { try reader.enter(.set, "the signers") }
        #expect(failure?.description == "expected the signers (SET) at byte 0")
    }

    @Test func chunksAreJoinedAtAnyDepth() throws {
        let inner = DER.indefinite(.chunkedOctetString, DER.element(.octetString, [2, 3]))
        var reader = BERReader(DER.indefinite(.chunkedOctetString, DER.element(.octetString, [1]) + inner)[...])
        #expect(try reader.enterOctetString("octets").unread == [1, 2, 3])
        #expect(reader.isAtEnd)
    }

    @Test(arguments: [false, true]) func nestingIsBounded(isIndefinite: Bool) {
        func nested(_ depth: Int) -> Bytes {
            (0..<depth).reduce([]) { inner, _ in isIndefinite ? DER.indefinite(.sequence, inner) : DER.sequence(inner)
            }[...]
        }
        #expect(BEROutline(nested(Limits.nesting)).failure == nil)
        #expect(BEROutline(nested(Limits.nesting + 1)).failure?.code == .tooDeep)
    }

    @Test func integersReadBackAsWritten() throws {
        var random = SeededRandom(seed: 1)
        for number in [0, -1, 127, 128, -128, -129, .max, .min]
            + (0..<256).map({ Int64(truncatingIfNeeded: random.next()) >> ($0 % 64) })
        {
            var reader = BERReader(DER.integer(number)[...])
            let content = try reader.enter(.integer, "a number").unread
            #expect(content.withSpan(BERInteger.value) == number)
            #expect(BERInteger.decimal(content) == String(number))
        }
    }

    @Test func integersPass64Bits() {
        let zeros = Bytes(repeating: 0, count: 8)
        #expect(BERInteger.decimal([1] + zeros) == "18446744073709551616")
        #expect(BERInteger.decimal([0xFF] + zeros) == "-18446744073709551616")
    }

    @Test func identifiersReadBackAsWritten() { #expect(OID.signedData.description == "1.2.840.113549.1.7.2") }
}
