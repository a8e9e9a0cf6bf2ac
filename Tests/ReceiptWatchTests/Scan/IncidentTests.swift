import ReceiptAnalysis
import ReceiptDumps
import ReceiptFindings
import ReceiptMint
import ReceiptReports
import ReceiptScan
import ReceiptWire
import SampleTraffic
import Testing

/// Single records that have surprised billing teams in public.
struct IncidentTests {
    private let customer: Customer = Shared.customer

    private func report(on record: String) throws -> Report {
        let analysis = Analysis(scan: Scan(examiner: Examiner(reader: Shared.reader, now: Shared.now)))
        return try analysis.report(for: ScanRequest(sources: [MemoryDump(name: "dump", bytes: record.utf8Bytes)]))
    }

    @Test func latestReceiptInfoAsAnObjectIsTheOlderStyle() {
        let response = customer.flatResponse.removing("latest_receipt")
        #expect(response["latest_receipt_info"]?.members != nil)
        #expect(read(response).receipt?.family.name == "apple.verify-response-ios6")
        #expect(read(response).deviations == [])
    }

    @Test(arguments: [#"{"status":21010,"environment":"Production","is_retryable":false}"#, #"{"status":21007}"#])
    func anErrorBodyMissesNothing(body: String) { #expect(read(body).verdict == .conforms) }

    @Test func aConsumableOrAnEmptyListMissesNothing() throws {
        let buyer = Customer(seed: 2, at: Shared.now, product: .coins)
        #expect(read(buyer.account.verifyResponse).verdict == .conforms)
        #expect(
            read(try Shared.mint.notification(buyer.notification(of: NotificationType("REFUND")))).verdict == .conforms)
        #expect(read(customer.account.verifyResponse.setting("receipt.in_app", to: [JSON]())).verdict == .conforms)
    }

    @Test(arguments: ["2026-11-20T12:00:00.000Z", "2026-11-20T13:00:00+0100"])
    func datesWithAFractionOrAnOffsetAreRead(date: String) throws {
        let receipt = try Shared.mint.appReceipt(
            customer.account.receiptAttributes.setting("in_app[].purchase_date", to: date))
        #expect(read(receipt).receipt?.transactions.first?.time(.purchaseDate) == Shared.now)
    }

    @Test func aSignerThatHasSinceExpiredIsValidButNamed() throws {
        let day = Shared.now.day
        let signer = try Shared.mint.root.jwsSigner.sibling(
            named: "Old", validity: day.advanced(by: -400)...day.advanced(by: -30))
        let report = try report(on: signer.jws(Customer(seed: 3, at: Shared.now.adding(days: -300)).transaction))
        #expect(report.findings.isEmpty)
        #expect(report.signers.map(\.signer.expires) == [day.advanced(by: -30)])
    }

    @Test func xcodesEncodingIsCounted() throws {
        let receipt = try Shared.mint.appReceipt(customer.account.receiptAttributes, style: .init(usesBER: true))
        #expect(
            try report(on: Base64.standard.encode(receipt)).encodings.map(\.name) == [
                "chunked-payload", "indefinite-length",
            ])
    }

    @Test func aPropertyListWithoutItsBase64IsNotBrokenJSON() throws {
        let list = try Shared.mint.root.ios6Signer.transactionReceipt(customer.transactionReceipt)
        #expect(try report(on: list).groups.map(\.group.family) == ["apple.transaction-receipt"])
    }

    @Test func aTimestampInsideAJWSPointsAtTheLogger() {
        var jws = Array(Shared.record("apple.transaction").utf8)
        jws.insert(contentsOf: "2024-01-01T00:00:00.000Z ".utf8, at: jws.count - 300)
        #expect(read(jws).failure?.cause == .interrupted)
    }

    @Test func aLongHistoryIsOneRecordWhoseSizeIsReported() throws {
        let receipt = try Shared.mint.appReceiptText(
            Customer(seed: 4, at: Shared.now, periods: 250).account.receiptAttributes)
        let report = try report(on: receipt)
        #expect(report.total == 1)
        #expect(report.findings.isEmpty)
        #expect(report.largestRecord == receipt.count)
    }
}
