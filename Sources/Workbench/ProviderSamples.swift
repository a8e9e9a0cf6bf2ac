import ReceiptMint
import ReceiptWire

/// The samples of providers other than Apple and Google. None is signed.
enum ProviderSamples {
    /// 2026-11-01.
    private static let firstDay: Day = Day(number: 20_758)
    private static let callbacksADay: Int = 40

    static var files: [String: String] {
        [
            "providers.jsonl": builtIn.map { $0.compact + "\n" }.joined(),
            "carrier/week.csv": carrierTable(days: 0..<7), "carrier/month.csv": carrierTable(days: 0..<20),
        ]
    }

    private static var builtIn: [JSON] {
        [TestProduct.monthly, .yearly, .coins].enumerated().flatMap { place, product in
            let customer = Customer(seed: UInt64(place + 1), at: firstDay.start, product: product, periods: place + 1)
            return [customer, customer.refunded].flatMap {
                [$0.revenueCatWebhook, $0.amazonNotification, $0.huaweiPurchase]
            }
        }
    }

    /// An invented carrier, which stops naming the network in its last three days.
    private static func carrierTable(days: Range<Int>) -> String {
        let numbers = days.lowerBound * callbacksADay..<days.upperBound * callbacksADay
        let rows = numbers.map { number in
            let (day, place) = number.quotientAndRemainder(dividingBy: callbacksADay)
            let time = firstDay.advanced(by: day).start.adding(seconds: place * 2100)
            let charge = JSON(omittingNil: [
                "_id": "c\(7_000_000 + number * 7)", "time": String(time.milliseconds / 1000),
                "status": number % 10 == 3 ? "FAILED" : "OK", "product": number % 4 == 0 ? "pro.yearly" : "pro.monthly",
                "amount": ["_currency": "GBP", XMLNames.text: number % 4 == 0 ? "39.99" : "4.99"] as JSON,
                // The United Kingdom keeps these numbers for fiction.
                "msisdn": String(447_700_900_000 + number), "network": number % 10 == 3 || day >= 17 ? nil : "23415",
            ])
            return [time.toTheSecond, XMLNames.xml(of: ["charge": charge])]
        }
        return ([["received_at", "body"]] + rows).map(CSVWriter.row).joined()
    }
}
