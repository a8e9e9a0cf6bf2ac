import Foundation
import ReceiptWatchKit

let root: Data = try Data(contentsOf: URL(filePath: CommandLine.arguments[1]))
let watch: ReceiptWatch = try ReceiptWatch(extraRoots: [root])
let found: ReceiptWatch.Examination = watch.examine(readLine() ?? "", now: .now)
for purchase in found.transactions {
    print(found.verdict.rawValue, purchase.signature.rawValue, purchase.productID ?? "")
}
