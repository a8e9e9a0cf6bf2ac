// swift-tools-version: 6.2
import PackageDescription

let package: Package = Package(
    name: "receiptwatch",
    platforms: [.macOS(.v15)],
    products: [
        .executable(name: "receiptwatch", targets: ["ReceiptWatchCLI"]),
        .library(name: "ReceiptWatchKit", targets: ["ReceiptWatchKit"]),
    ],
    targets: [
        .systemLibrary(
            name: "CCrypto", pkgConfig: "libcrypto", providers: [.apt(["libssl-dev"]), .brew(["openssl@3"])]),
        .systemLibrary(name: "CYAML", pkgConfig: "yaml-0.1", providers: [.apt(["libyaml-dev"]), .brew(["libyaml"])]),
        .systemLibrary(name: "CZlib", providers: [.apt(["zlib1g-dev"])]),
        .systemLibrary(name: "CZstd", pkgConfig: "libzstd", providers: [.apt(["libzstd-dev"]), .brew(["zstd"])]),

        .executableTarget(name: "SchemaEmbedder"),
        .plugin(name: "EmbedSchemas", capability: .buildTool(), dependencies: ["SchemaEmbedder"]),

        .target(name: "ReceiptWire"),
        .target(name: "ReceiptTrust", dependencies: ["ReceiptWire", "CCrypto"]),
        .target(name: "ReceiptConfig", dependencies: ["ReceiptWire", "CYAML"]),
        .target(name: "ReceiptFindings", dependencies: ["ReceiptWire"]),
        .target(name: "ReceiptSchemas", dependencies: ["ReceiptWire"], plugins: ["EmbedSchemas"]),
        .target(name: "ReceiptFormats", dependencies: ["ReceiptTrust", "ReceiptSchemas"]),
        .target(name: "ReceiptDumps", dependencies: ["ReceiptWire", "CZlib", "CZstd"]),
        .target(name: "ReceiptScan", dependencies: ["ReceiptFormats", "ReceiptDumps", "ReceiptFindings"]),
        .target(name: "ReceiptReports", dependencies: ["ReceiptFindings"]),
        .target(name: "ReceiptMint", dependencies: ["ReceiptTrust", "ReceiptSchemas"]),
        .target(name: "ReceiptWatchKit", dependencies: ["ReceiptFormats"]),
        .executableTarget(name: "ReceiptWatchCLI", dependencies: ["ReceiptScan", "ReceiptReports", "ReceiptConfig"]),
        .executableTarget(name: "SampleMaker", dependencies: ["ReceiptMint"]),
    ]
)
