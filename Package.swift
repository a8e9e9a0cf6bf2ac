// swift-tools-version: 6.2
import PackageDescription

// On Linux the library is loaded on demand, which its pkg-config file would undo.
#if os(macOS)
    let microHTTPD: String? = "libmicrohttpd"
#else
    let microHTTPD: String? = nil
#endif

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
        .systemLibrary(name: "CSQLite", providers: [.apt(["libsqlite3-dev"])]),
        .systemLibrary(name: "CXML", pkgConfig: "libxml-2.0", providers: [.apt(["libxml2-dev"])]),
        .systemLibrary(name: "CCurl", providers: [.apt(["libcurl4-openssl-dev"])]),
        .systemLibrary(
            name: "CMicroHTTPD", pkgConfig: microHTTPD,
            providers: [.apt(["libmicrohttpd-dev"]), .brew(["libmicrohttpd"])]),
        .systemLibrary(name: "CZlib", providers: [.apt(["zlib1g-dev"])]),
        .systemLibrary(name: "CZstd", pkgConfig: "libzstd", providers: [.apt(["libzstd-dev"]), .brew(["zstd"])]),

        .executableTarget(name: "SchemaEmbedder"),
        .plugin(name: "EmbedSchemas", capability: .buildTool(), dependencies: ["SchemaEmbedder"]),

        .target(name: "ReceiptWire"),
        .target(name: "ReceiptTrust", dependencies: ["ReceiptWire", "CCrypto"]),
        .target(name: "ReceiptConfig", dependencies: ["ReceiptWire", "CYAML"]),
        .target(name: "ReceiptFindings", dependencies: ["ReceiptConfig"]),
        .target(name: "ReceiptSchemas", dependencies: ["ReceiptWire"], plugins: ["EmbedSchemas"]),
        .target(name: "ReceiptFormats", dependencies: ["ReceiptTrust", "ReceiptSchemas"]),
        .target(name: "ReceiptDumps", dependencies: ["ReceiptWire", "CZlib", "CZstd"]),
        .target(name: "ReceiptScan", dependencies: ["ReceiptFormats", "ReceiptDumps", "ReceiptFindings"]),
        .target(name: "ReceiptDrift", dependencies: ["ReceiptScan", "CSQLite"]),
        .target(name: "ReceiptCatalog", dependencies: ["ReceiptScan", "CXML"]),
        .target(name: "ReceiptHTTP", dependencies: ["ReceiptWire", "CCurl", "CMicroHTTPD"]),
        .target(name: "ReceiptStoreClients", dependencies: ["ReceiptCatalog", "ReceiptHTTP"]),
        .target(name: "ReceiptReports", dependencies: ["ReceiptFindings"]),
        .target(name: "ReceiptMint", dependencies: ["ReceiptTrust", "ReceiptSchemas"]),
        .target(name: "ReceiptFixtures", dependencies: ["ReceiptScan", "ReceiptMint"]),
        .target(name: "ReceiptStandIn", dependencies: ["ReceiptMint", "ReceiptCatalog", "ReceiptHTTP"]),
        .target(name: "ReceiptWatchKit", dependencies: ["ReceiptFormats"]),
        .executableTarget(
            name: "ReceiptWatchCLI",
            dependencies: [
                "ReceiptDrift", "ReceiptStoreClients", "ReceiptReports", "ReceiptFixtures", "ReceiptStandIn",
            ]),
        .target(name: "SampleTraffic", dependencies: ["ReceiptScan", "ReceiptMint"]),
        .executableTarget(name: "Workbench", dependencies: ["SampleTraffic", "ReceiptDrift"]),
        .target(name: "FuzzTargets", dependencies: ["ReceiptScan", "ReceiptMint"], path: "Tests/FuzzTargets"),
        .testTarget(
            name: "ReceiptWatchTests",
            dependencies: ["FuzzTargets", "SampleTraffic", "ReceiptWatchKit", "ReceiptWatchCLI"],
            exclude: ["Fixtures"]),
    ]
)

// For `make fuzz`. Sanitizers given on the command line would reach the plugin's tool too, whose main function clashes
// with libFuzzer's. The flags are conditional because a package that has unsafe ones cannot be depended on.
if Context.environment["RECEIPTWATCH_FUZZ"] != nil {
    package.targets.append(.target(name: "Fuzzer", dependencies: ["FuzzTargets"], path: "Tests/Fuzzer"))
    package.products.append(.library(name: "ReceiptFuzzer", type: .static, targets: ["Fuzzer"]))
    for target in package.targets where target.type == .regular {
        target.swiftSettings = [.unsafeFlags(["-sanitize=fuzzer,address"])]
    }
}
