import ReceiptMint
import ReceiptSchemas
import ReceiptWire

/// One sound record of each of Apple's and Google's families, all about the same purchase.
package struct Specimens: Sendable {
    /// 2026-11-20, at noon.
    package static let now: Instant = Day(number: 20_777).start.adding(seconds: 43_200)
    package static let secret: String = "0f1e2d3c4b5a69788796a5b4c3d2e1f0"

    package let customer: Customer = Customer(seed: 1, at: now, periods: 2)
    package let mint: Mint
    /// By family.
    package let records: [String: String]

    package init(schemas: SchemaSet) throws {
        mint = try Mint(schemas: schemas)
        let transaction = try mint.jws(customer.transaction)
        let history: JSON = [
            "revision": "1", "bundleId": Customer.bundleID, "environment": "Production", "hasMore": false,
            "signedTransactions": [transaction],
        ]
        let flatResponse: JSON = ["status": 0, "receipt": customer.flatPurchase]
        records = [
            "apple.app-receipt": try mint.appReceiptText(customer.receiptAttributes),
            "apple.transaction-receipt": Base64.standard.encode(
                try mint.receiptSigner.transactionReceipt(customer.purchaseInfo).utf8),
            "apple.verify-response": customer.verifyResponse.compact,
            "apple.verify-response-ios6": flatResponse.compact,
            "apple.notification-v1": customer.notificationV1(password: Self.secret).compact,
            "apple.notification-v2": try mint.notification(customer.notification()).compact,
            "apple.transaction": transaction,
            "apple.renewal-info": try mint.jws(customer.renewalInfo),
            "apple.app-transaction": try mint.jws(customer.appTransaction),
            "apple.server-api": history.compact,
            "google.purchase": try mint.playPurchase(customer.playPurchase).compact,
            "google.product-purchase": customer.playProduct.compact,
            "google.product-purchase-v2": customer.playProductV2.compact,
            "google.subscription": customer.playSubscription.compact,
            "google.subscription-v2": customer.playSubscriptionV2.compact,
            "google.voided-purchase": customer.playVoidedPurchase.compact,
            "google.notification": customer.playNotification.compact,
        ]
    }

    /// Sound inputs for a fuzzer to start from.
    package func seeds(for target: FuzzTarget) throws -> [[UInt8]] {
        let texts = records.sorted { $0.key < $1.key }.map(\.value)
        let binaries = try [false, true].map {
            try mint.appReceipt(customer.receiptAttributes, style: .init(usesBER: $0, signsAttributes: $0))
        }
        let plist = try mint.receiptSigner.transactionReceipt(customer.purchaseInfo)
        let short = customer.renewalInfo.compact
        let table = [["at", "receipt"], ["20/11/2026 8:30 PM", short], ["Fri Nov 20 2026 08:30:00 GMT+0100", ""]]
            .map(CSVWriter.row).joined()
        let seeds: [String] =
            switch target {
            case .ber: []
            case .json: [customer.verifyResponse.pretty, #"["\ud83d\ude00\n",-1.5e+3,true,null,NaN,{}]"#]
            case .plist: [plist, #"{a = (b, "c\n", {d = e;},);}"#]
            case .csv: [table, "a,\"b\n\"\"c\\\"\",\\N\n"]
            case .unwrapper:
                texts + [
                    plist, "Optional(\"\(texts[0])\")", "password=x&receipt-data=\(texts[0])",
                    "\\x" + Hex.encode(binaries[0]), "{\"receipt-data\":\"\(texts[0])\"}",
                    Base64.url.encode(binaries[1]),
                ]
            case .dump:
                [
                    table, "{\"at\":1795177800,\"a\":{\"b\":[\(short)]}}\n", "[\n\(short),\n\(short.json.compact)]",
                    "[2026-11-20 08:30:00] INFO at=2026-11-20 body=\(short) ok\n",
                    "COPY t (at, receipt) FROM stdin;\n2026-11-20 08:30:00+00\t\(short)\n\\N\t\\N\n\\.\n", texts[0],
                ]
            }
        return seeds.map { Array($0.utf8) } + (target == .ber || target == .unwrapper ? binaries : [])
    }
}
