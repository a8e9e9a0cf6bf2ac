import Foundation
import ReceiptWire
import Testing

struct EncodingTests {
    private static let text: String = "id,про,😀\n"
    /// про in windows-1251.
    private static let cyrillic: [UInt8] = [0xEF, 0xF0, 0xEE]

    private static func bytes(_ text: String, in encoding: String.Encoding) throws -> [UInt8] {
        Array(try #require(text.data(using: encoding)))
    }

    @Test(arguments: [String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian, .utf32LittleEndian, .utf32BigEndian])
    func aByteOrderMarkIsHonoured(encoding: String.Encoding) throws {
        let file = try Self.bytes("\u{FEFF}" + Self.text, in: encoding)
        #expect(try TextDecoder.text(of: file[...]).text == Self.text)
    }

    @Test(arguments: [String.Encoding.utf16LittleEndian, .utf16BigEndian])
    func utf16NeedsNoMark(encoding: String.Encoding) throws {
        #expect(try TextDecoder.text(of: Self.bytes(Self.text, in: encoding)[...]).text == Self.text)
    }

    @Test func whatIsNoCharacterIsMarkedAndTheRestIsRead() throws {
        let loneSurrogate: Bytes = [0xFF, 0xFE, 0x61, 0, 0, 0xD8, 0x62, 0, 0x63]
        #expect(try TextDecoder.text(of: loneSurrogate).text == "a\u{FFFD}b\u{FFFD}")
    }

    @Test func aLongUTF16DumpIsReadAcrossItsPieces() throws {
        let row: JSON = ["note": String(repeating: "😀a", count: 500), "receipt": Shared.customer.transaction]
        let file = try Self.bytes(Array(repeating: row.compact, count: 200).asLines, in: .utf16LittleEndian)
        let dump = try Dump(file)
        #expect(dump.records.map(\.record.row.text) == Array(repeating: row.compact, count: 200))
        #expect(try Dump(file + [0x7B]).failure?.description == "the UTF-16LE text is cut off")
    }

    private func show(declaring encoding: String, id: [UInt8], title: [UInt8] = []) throws -> Workspace.Run {
        let workspace = try Workspace()
        let parts = [
            Array("<?xml version='1.0' encoding='\(encoding)'?><plist><array><dict><key>id</key><string>".utf8), id,
            Array("</string><key>title</key><string>".utf8), title, Array("</string></dict></array></plist>".utf8),
        ]
        try workspace.write("products.plist", Array(parts.joined()))
        return try workspace.run("receiptwatch catalog show products.plist")
    }

    @Test func anXMLDeclarationIsHonoured() throws {
        #expect(try show(declaring: "windows-1251", id: Self.cyrillic).output.contains("про"))
        #expect(try show(declaring: "utf-16", id: Array("про".utf8)).output.contains("про"))
        #expect(try show(declaring: "klingon", id: [0xE9]).errors.contains("does not know the encoding 'klingon'"))
    }

    @Test(arguments: ["ISO-8859-1", "ANSI"]) func utf8UnderAnOutdatedDeclarationStaysUTF8(encoding: String) throws {
        #expect(try show(declaring: encoding, id: Array("café".utf8)).output.contains("café"))
    }

    @Test func anIDInAnUnstatedEncodingIsRefusedButATitleIsNot() throws {
        #expect(try show(declaring: "UTF-8", id: Array("pro".utf8), title: Self.cyrillic).status == 0)
        #expect(try show(declaring: "UTF-8", id: Self.cyrillic).errors.contains("save the file as UTF-8"))
        let workspace = try Workspace()
        try workspace.write("products.csv", "id\npro\n".utf8 + Self.cyrillic)
        let run = try workspace.run("receiptwatch catalog show products.csv")
        #expect(run.status == 2)
        #expect(run.errors.contains("products.csv:3: the product id"))
    }

    @Test func everyFileOfSettingsMayBeUTF16() throws {
        let record = try DatedRecords.signed(Shared.customer.transaction.setting("tier", to: 1))
        let workspace = try Workspace(dump: [record])
        let files = [
            "receiptwatch.yml": DatedRecords.configuration + "contract: contract.json\nschemas: own\ngoogle-key: key\n",
            "contract.json": #"{"title": "a", "x-family": "apple.transaction", "required": ["price"]}"#,
            "own/tier.json": #"{"x-family": "apple.transaction", "properties": {"tier": {"type": "integer"}}}"#,
            "receiptwatch-accepted.yml": "version: 1\n", "root.pem": Shared.mint.root.certificate.pem,
            "key": Shared.mint.root.licenceKey,
        ]
        for (name, text) in files { try workspace.write(name, Self.bytes("\u{FEFF}" + text, in: .utf16LittleEndian)) }
        let run = try workspace.run("receiptwatch scan dump")
        #expect(run.errors == "")
        #expect(run.status == 0)
    }
}
