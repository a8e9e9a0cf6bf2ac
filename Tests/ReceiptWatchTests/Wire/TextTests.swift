import Foundation
import ReceiptMint
import ReceiptWire
import Testing

struct TextTests {
    @Test func base64AndHexReadBackAsWritten() throws {
        var random = SeededRandom(seed: 4)
        for count in 0..<200 {
            let bytes = random.bytes(count)
            #expect(Base64.standard.encode(bytes) == Data(bytes).base64EncodedString())
            for alphabet in [Base64.standard, .url] {
                #expect(try alphabet.decode(alphabet.encode(bytes).utf8Bytes) == bytes)
            }
            #expect(Hex.decode(Hex.encode(bytes).utf8Bytes) == bytes)
        }
    }

    @Test func base64NamesEveryBadDigit() {
        for place in 0..<100 {
            for bad in [0, 0x2C, 0x2D, 0x3A, 0x40, 0x5B, 0x5F, 0x60, 0x7B, 0x80, 0xC1] as [UInt8] {
                var text = Bytes(repeating: UInt8(ascii: "Q"), count: 100)
                text[place] = bad
                #expect(#expect(throws: WireError.self) { try Base64.standard.decode(text) }?.offset == place)
            }
        }
    }

    @Test func cellsReadBackAsWritten() {
        let cells = ["plain", "", "a,b", "say \"hi\"", "semi;colon", "-5"]
        let row = CSVWriter.row(cells).utf8Bytes.dropLast(2)
        #expect(CSVDialect(separator: .comma).cells(of: row).map(\.text) == cells)
    }

    @Test(arguments: ["=1+1", "+A1", "-A1", "@SUM(A1)", "  =1"]) func noCellBecomesAFormula(text: String) {
        #expect(CSVWriter.row([text]) == "'\(text)\r\n")
    }

    @Test func aPropertyListBecomesADocument() throws {
        let list = try Document.propertyList(#"{ "a" = "x\"y"; b = (1, {c = d;},); }"#.utf8Bytes)
        #expect(list.root.json.compact == #"{"a":"x\"y","b":["1",{"c":"d"}]}"#)
        #expect(#expect(throws: WireError.self) { try Document.propertyList("{a = b}".utf8Bytes) }?.offset == 6)
    }

    @Test func daysAgreeWithFoundation() {
        for number in stride(from: -25_000, to: 60_000, by: 37) {
            let day = Day(number: number)
            #expect(day.start.toTheSecond == day.start.date.formatted(.iso8601))
            #expect(Day(day.description) == day)
        }
        #expect(Day("2026-02-29") == nil)
    }
}
