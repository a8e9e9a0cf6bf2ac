import Foundation
import ReceiptCatalog
import ReceiptFormats
import ReceiptSchemas
import ReceiptWire
import Testing

struct UnwrappingTests {
    private static let text: String = Shared.record("apple.app-receipt")
    private static let binary: [UInt8] = (try? Base64.standard.decode(text.utf8Bytes)) ?? []
    private static let jws: String = Shared.record("apple.transaction")

    private static func mangled(_ layer: Layer) -> String {
        let escaped = text.addingPercentEncoding(withAllowedCharacters: .alphanumerics) ?? ""
        return switch layer {
        case .pubSub: #"{"message":{"data":"\#(text)"}}"#
        case .base64, .unpadded: text.replacing("=", with: "")
        case .requestBody: JSON.object([.init("receipt-data", text.json), .init("password", "secret".json)]).compact
        case .signedPayload: JSON.object([.init("signedPayload", jws.json)]).compact
        case .client: #"{"Store":"AppleAppStore","TransactionID":"1","Payload":"\#(text)"}"#
        case .form: "password=secret&receipt-data=\(escaped)&exclude=true"
        case .lineWrapped: Data(binary).base64EncodedString(options: .lineLength64Characters)
        case .urlSafe: Base64.url.encode(binary)
        case .plusAsSpace: text.replacing("+", with: " ")
        case .percentEncoded: escaped
        case .doubleBase64: Base64.standard.encode(text.utf8)
        case .hex: "\\x" + Hex.encode(binary)
        case .nsData:
            "<"
                + stride(from: 0, to: binary.count, by: 4).map { Hex.encode(binary[$0...].prefix(4)) }.joined(
                    separator: " ") + ">"
        case .optional: "Optional(\"\(text)\")"
        case .quoted: "b'\(text)'"
        case .escaped: text.replacing("/", with: "\\/")
        case .objectLiteral: "{'receipt-data': '\(text)'}"
        case .trailingPadding: Base64.standard.encode(binary + [0, 0, 0])
        }
    }

    @Test(arguments: [
        Layer.base64, .objectLiteral, .requestBody, .signedPayload, .client, .form, .pubSub, .lineWrapped, .urlSafe,
        .plusAsSpace,
        .percentEncoded,
        .doubleBase64, .hex, .nsData, .optional, .quoted, .escaped, .trailingPadding,
    ])
    func aLayerComesOffAndIsNamed(layer: Layer) {
        let reading = read(Self.mangled(layer))
        #expect(reading.signature?.state == .valid)
        #expect(reading.layers.contains(layer))
        #expect(reading.repairs.filter { $0 != .unpadded } == (layer.isRepair ? [layer] : []))
    }

    @Test func layersComeOffInAnyNumberUpToTheLimit() {
        func wrapped(_ depth: Int) -> String { (0..<depth).reduce(Self.jws) { inner, _ in "Optional(\(inner))" } }
        #expect(read(wrapped(8)).verdict == .conforms)
        #expect(read(wrapped(9)).failure?.cause == .tooManyWrappers)
    }

    @Test(arguments: [
        ("<html><body>502 Bad Gateway</body></html>", UnreadableCause.htmlPage), ("[FILTERED]", .placeholder),
        ("(null)", .placeholder),
        ("hello there", .notAReceipt), ("{length = 5012, bytes = 0x30821390 06092a86 ... 4f2a9c01 }", .cutOff),
        (#"{"status":0,"receipt":{"bun"#, .cutOff), (#"{"a":"# + String(repeating: "[", count: 100), .tooDeep),
    ])
    func junkIsUnreadableWithItsCause(record: String, cause: UnreadableCause) {
        #expect(read(record).failure?.cause == cause)
    }

    @Test func aCutSaysWhereAndWhatWasExpected() {
        let expected =
            "PKCS#7: expected \(Self.binary.count - 4) bytes of the receipt at byte 4, but the input ends first"
        #expect(read(Self.text.prefix(1000).utf8).failure?.place == expected)
    }

    @Test(arguments: ["", "  ", "NULL", "\\N"]) func nullIsEmpty(record: String) {
        #expect(read(record).verdict == .empty)
    }
}
