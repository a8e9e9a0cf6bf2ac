import Foundation
import ReceiptWatchKit
import Testing

struct KitTests {
    @Test func aReceiptIsClassifiedAndNormalized() throws {
        let watch = try ReceiptWatch(extraRoots: [Data(Shared.mint.root.certificate.pem.utf8)])
        let found = watch.examine(
            try Shared.mint.jws(Shared.customer.transaction.setting("offerType", to: 9)), now: Shared.now.date)
        #expect(found.verdict == .deviates)
        #expect(found.signature == .valid)
        #expect(found.environment == .production)
        #expect(found.deviations.map(\.path) == ["offerType"])
        #expect(found.transactions.map(\.priceMilliunits) == [4990])
        #expect(found.transactions.map(\.purchaseDate) == [Shared.now.date])
    }

    @Test func badInputIsAResultButABadRootIsAnError() throws {
        let found = try ReceiptWatch().examine(Data("<html>".utf8), now: Shared.now.date)
        #expect(found.verdict == .unreadable)
        #expect(found.explanation?.contains("HTML") == true)
        #expect(throws: ReceiptWatch.SetupError.self) { try ReceiptWatch(extraRoots: [Data([1])]) }
    }
}
