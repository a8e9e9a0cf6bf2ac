// swift-tools-version: 6.2
import PackageDescription

let package: Package = Package(
    name: "Consumer",
    platforms: [.macOS(.v15)],
    dependencies: [.package(url: Context.environment["RECEIPTWATCH_URL"] ?? "", branch: "under-test")],
    targets: [
        .executableTarget(name: "Consumer", dependencies: [.product(name: "ReceiptWatchKit", package: "receiptwatch")])
    ]
)
