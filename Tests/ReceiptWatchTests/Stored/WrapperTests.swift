import ReceiptFormats
import ReceiptMint
import ReceiptSchemas
import ReceiptTrust
import ReceiptWire
import Testing

/// The store's document among a client plugin's own keys.
struct WrapperTests {
    private static let purchase: JSON = Shared.customer.playPurchase
    private static let decoded: JSON = Shared.customer.transaction
    private static let jws: String = Shared.record("apple.transaction")
    private static let appReceipt: String = Shared.record("apple.app-receipt")

    private let signature: String

    init() throws { signature = try #require(Shared.mint.playPurchase(Self.purchase)["signature"]?.string) }

    private func states(_ rows: [JSON], column: String? = nil) throws -> [String] {
        try Dump(rows.map(\.compact).asLines.utf8) { $0.column = column }.records.map { record in
            let reading = record.reading
            return [reading.receipt?.family.name, reading.verdict.rawValue, reading.signature?.state.rawValue]
                .compactMap(\.self).joined(separator: " ")
        }
    }

    private func androidWrapper(_ name: String, text: String) -> JSON {
        let fields = Self.purchase.setting("productIds", to: ["a"])
        let native = fields.overlaid(with: ["getPurchaseState": 1, "receipt": text, "signature": signature])
        let wrappers: [String: JSON] = [
            "cordova validator": [
                "id": "a",
                "transaction": ["type": "android-playstore", "receipt": text, "signature": signature] as JSON,
            ],
            "cordova transaction": ["className": "Transaction", "nativePurchase": native],
            "cordova receipt": ["className": "Receipt", "transactions": [["nativePurchase": native] as JSON]],
            "react-native-iap 12": fields.overlaid(with: [
                "dataAndroid": text, "transactionReceipt": text, "signatureAndroid": signature,
            ]),
            "expo-iap 3": ["purchaseToken": "abc.AO-J1O", "dataAndroid": text, "signatureAndroid": signature],
            "flutter": [
                "verificationData": ["localVerificationData": text, "serverVerificationData": "abc.AO-J1O"] as JSON,
                "billingClientPurchase": fields.overlaid(with: ["originalJson": text, "signature": signature]),
            ],
            "own names": ["OriginalJson": text, "Signature": signature, "Id": 1],
            "own names beside the fields": fields.overlaid(with: ["original_json": text, "sig": signature]),
            "signature further away": ["store": ["body": text] as JSON, "meta": ["play_sig": signature] as JSON],
            "signature under no telling name": [
                "purchase": ["json": text] as JSON, "proof": ["value": signature] as JSON,
            ],
            "parallel lists": ["INAPP_PURCHASE_DATA_LIST": [text], "INAPP_DATA_SIGNATURE_LIST": [signature]],
            "arguments": ["args": [text, signature]],
            "beside a decoded copy": ["parsed": Self.purchase, "raw": text, "proof": signature],
        ]
        return wrappers[name] ?? .null
    }

    @Test(arguments: [
        "cordova validator", "cordova transaction", "cordova receipt", "react-native-iap 12", "expo-iap 3", "flutter",
        "own names", "own names beside the fields", "signature further away", "beside a decoded copy",
        "signature under no telling name", "parallel lists", "arguments",
    ])
    func aPurchaseIsVerifiedWhereverItLies(wrapper: String) throws {
        let altered = Self.purchase.setting("productId", to: "other")
        let rows = [Self.purchase, altered].map { androidWrapper(wrapper, text: $0.compact) }
        let wanted = ["google.purchase conforms valid", "google.purchase conforms invalid"]
        #expect(try states(rows) == wanted)
        #expect(try states(rows.map { ["id": 1, "body": $0] }) == wanted)
        #expect(try states(rows.map { ["id": 1, "body": $0.compact] }) == wanted)
        #expect(try states(rows.map { ["id": 1, "body": $0.compact] }, column: "body") == wanted)

        let table = ([["id", "body"]] + rows.map { ["1", $0.compact] }).map(CSVWriter.row).joined()
        #expect(try Dump(table.utf8).records.map(\.reading.signature?.state) == [.valid, .invalid])
        let log = rows.map { "10:00 INFO got " + $0.compact }.asLines
        #expect(try Dump(log.utf8).records.map(\.reading.signature?.state) == [.valid, .invalid])
    }

    private static let appleWrappers: [JSON] = [
        ["verificationData": ["localVerificationData": decoded.compact, "serverVerificationData": jws] as JSON],
        ["transactionReceipt": decoded.compact, "jwsRepresentationIos": jws],
        ["transactionReceipt": "", "verificationResultIOS": jws],
        ["environmentIOS": "Production", "purchaseToken": jws],
        ["transaction": ["type": "apple-sk2", "appStoreReceipt": appReceipt, "jwsRepresentation": jws] as JSON],
        ["Store": "AppleAppStore", "Payload": appReceipt, "jwsRepresentation": jws],
        ["info": decoded.setting("productId", to: "other"), "token": jws],
        decoded.overlaid(with: ["jws": jws]),
        ["first": jws, "again": jws],
    ]

    @Test(arguments: appleWrappers.indices) func theSignedTransactionCounts(wrapper: Int) throws {
        #expect(try states([Self.appleWrappers[wrapper]]) == ["apple.transaction conforms valid"])
    }

    @Test func aCutJWSIsNotExcusedByItsCopy() throws {
        let cut = String(Self.jws.prefix(900))
        let wrapper: JSON = ["localVerificationData": Self.decoded.compact, "serverVerificationData": cut]
        #expect(try states([wrapper]) == ["unreadable"])
    }

    @Test func aRowsPlaceDoesNotDecideWhetherItIsVerified() throws {
        let altered = Self.purchase.setting("productId", to: "other").compact
        let early = [JSON](repeating: ["body": ["receipt": Self.purchase.compact] as JSON], count: 700)
        let late: JSON = ["body": ["receipt": altered, "signature": signature] as JSON]
        #expect(try states(early + [late]).last == "google.purchase conforms invalid")

        let iOS = [JSON](repeating: ["quantityIOS": 1, "purchaseToken": Self.jws], count: 60)
        #expect(
            try states(iOS + [androidWrapper("expo-iap 3", text: altered)]).last == "google.purchase conforms invalid")
    }

    @Test func anotherSignatureIsNotTakenForThePurchases() throws {
        let row: JSON = [
            "headers": ["X-Signature": "sha256=ab12"] as JSON, "body": ["text": Self.purchase.compact] as JSON,
        ]
        #expect(try states([row]) == ["google.purchase conforms unsigned"])

        let signed: JSON = ["text": Self.purchase.compact, "sig": signature]
        let bare: JSON = ["text": Self.purchase.setting("productId", to: "other").compact]
        #expect(
            try states([["purchases": [signed, bare]]]) == [
                "google.purchase conforms valid", "google.purchase conforms unsigned",
            ])
    }

    @Test func aNullItemCostsItsNeighboursNoSignature() throws {
        let altered: JSON = ["body": Self.purchase.setting("productId", to: "other").compact, "sig": signature]
        #expect(
            try states([["items": [altered, ["body": JSON.null]]]]) == ["google.purchase conforms invalid", "empty"])
    }

    @Test func formsAndPrintedDictionariesAreVerifiedToo() throws {
        func encoded(_ text: String) -> String {
            text.utf8.map { $0.isAlphanumeric ? [$0][...].text : "%" + Hex.encode([$0]).uppercased() }.joined()
        }
        let texts = [Self.purchase, Self.purchase.setting("productId", to: "other")].map(\.compact)
        let forms = texts.map { "receipt=\(encoded($0))&signature=\(encoded(signature))" }
        let dumps = [
            forms, forms.map { "10:00 POST /buy \($0) 200" },
            texts.map { "10:00 got {'receipt': '\($0)', 'signature': '\(signature)', 'retry': False}" },
            texts.map {
                "  Parameters: {\"receipt\"=>\($0.json.compact), \"signature\"=>\"\(signature)\", :user=>nil}"
            },
        ]
        for lines in dumps {
            #expect(try Dump(lines.asLines.utf8).records.map(\.reading.signature?.state) == [.valid, .invalid])
        }
    }

    @Test func wrappersInsideWrappersAreSearchedOnce() throws {
        let nested = (0..<40).reduce(JSON.null) { inner, _ in ["Store": 1, "Payload": inner] }
        #expect(try Dump([Self.jws, nested.compact].asLines.utf8).verdicts.first == .conforms)
    }

    @Test func aTeamDescribesItsOwnWrapper() throws {
        let row: JSON = ["kit": 2, "old": Self.appReceipt, "new": Self.jws]
        let workspace = try Workspace(
            dump: [row.compact],
            with: [
                "own/kit.json": #"{"x-wrapper": "kit", "marks": ["kit"], "documents": ["new", "old"]}"#,
                "bad/kit.json": #"{"x-wrapper": "kit", "marks": ["kit"], "document": ["new"]}"#,
            ])
        #expect(try workspace.run("receiptwatch scan dump").errors.contains("choose one with --column"))
        let lines = try workspace.run("receiptwatch normalize dump --schemas own").jsonLines
        #expect(lines.map { $0["family"]?.string } == ["apple.transaction"])
        #expect(try workspace.run("receiptwatch scan dump --schemas bad").errors.contains("bad/kit.json"))
    }

    @Test func theLibraryReadsADescribedWrapperToo() {
        let reading = read(androidWrapper("cordova transaction", text: Self.purchase.compact))
        #expect(reading.signature?.state == .valid)
        #expect(reading.layers == [.client])
    }
}
