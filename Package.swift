// swift-tools-version: 6.2
import PackageDescription

let package: Package = Package(
    name: "receiptwatch",
    platforms: [.macOS(.v15)],
    products: [
    ],
    targets: [
        .systemLibrary(name: "CCrypto", pkgConfig: "libcrypto", providers: [.apt(["libssl-dev"]), .brew(["openssl@3"])]),
        .systemLibrary(name: "CYAML", pkgConfig: "yaml-0.1", providers: [.apt(["libyaml-dev"]), .brew(["libyaml"])]),
        .systemLibrary(name: "CZlib", providers: [.apt(["zlib1g-dev"])]),
        .systemLibrary(name: "CZstd", pkgConfig: "libzstd", providers: [.apt(["libzstd-dev"]), .brew(["zstd"])]),

        .executableTarget(name: "SchemaEmbedder"),
        .plugin(name: "EmbedSchemas", capability: .buildTool(), dependencies: ["SchemaEmbedder"]),

        .target(name: "ReceiptWire"),
        .target(name: "ReceiptTrust", dependencies: ["ReceiptWire", "CCrypto"]),
        .target(name: "ReceiptSchemas", dependencies: ["ReceiptWire"], plugins: ["EmbedSchemas"]),
    ]
)
