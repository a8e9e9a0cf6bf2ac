// swift-tools-version: 6.2
import PackageDescription

// On Linux these libraries are loaded on demand, which their pkg-config files would undo.
#if os(macOS)
    let microHTTPD: String? = "libmicrohttpd"
    let archive: String? = "libarchive"
#else
    let microHTTPD: String? = nil
    let archive: String? = nil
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
        .systemLibrary(
            name: "CArchive", pkgConfig: archive, providers: [.apt(["libarchive-dev"]), .brew(["libarchive"])]),
        .systemLibrary(name: "CZlib", providers: [.apt(["zlib1g-dev"])]),
        .systemLibrary(name: "CZstd", pkgConfig: "libzstd", providers: [.apt(["libzstd-dev"]), .brew(["zstd"])]),

        .executableTarget(name: "SchemaEmbedder"),
        .plugin(name: "EmbedSchemas", capability: .buildTool(), dependencies: ["SchemaEmbedder"]),

        .target(name: "ReceiptWire"),
        .target(name: "ReceiptTrust", dependencies: ["ReceiptWire", "CCrypto"]),
        .target(name: "ReceiptDatabase", dependencies: ["ReceiptWire", "CSQLite"]),
        .target(name: "ReceiptXML", dependencies: ["ReceiptWire", "CXML"]),
        .target(name: "ReceiptImport", dependencies: ["ReceiptWire", "ReceiptConfig", "ReceiptSchemas"]),
        .target(name: "ReceiptConfig", dependencies: ["ReceiptWire", "CYAML"]),
        .target(
            name: "ReceiptFindings",
            dependencies: ["ReceiptWire", "ReceiptSchemas", "ReceiptFormats", "ReceiptChecks", "ReceiptProfile"]),
        .target(name: "ReceiptSchemas", dependencies: ["ReceiptWire"], plugins: ["EmbedSchemas"]),
        .target(name: "ReceiptFormats", dependencies: ["ReceiptWire", "ReceiptTrust", "ReceiptSchemas"]),
        .target(
            name: "ReceiptChecks", dependencies: ["ReceiptWire", "ReceiptTrust", "ReceiptSchemas", "ReceiptFormats"]),
        .target(
            name: "ReceiptProfile",
            dependencies: ["ReceiptWire", "ReceiptTrust", "ReceiptSchemas", "ReceiptFormats", "ReceiptChecks"]),
        .target(
            name: "ReceiptHistory",
            dependencies: ["ReceiptWire", "ReceiptDatabase", "ReceiptSchemas", "ReceiptProfile", "CZstd"]),
        .target(
            name: "ReceiptReconcile",
            dependencies: [
                "ReceiptWire", "ReceiptDatabase", "ReceiptSchemas", "ReceiptFormats", "ReceiptDumps", "ReceiptFindings",
            ]),
        .target(
            name: "ReceiptAnalysis",
            dependencies: [
                "ReceiptWire", "ReceiptConfig", "ReceiptSchemas", "ReceiptFormats", "ReceiptDumps", "ReceiptProfile",
                "ReceiptScan", "ReceiptHistory", "ReceiptFindings", "ReceiptMint", "ReceiptDrift", "ReceiptCatalog",
                "ReceiptFixtures", "ReceiptReports", "ReceiptAlerts", "ReceiptTrust", "ReceiptReconcile",
            ]),
        .target(
            name: "ReceiptDumps",
            dependencies: ["ReceiptWire", "ReceiptSchemas", "ReceiptFormats", "CArchive", "CSQLite", "CZlib", "CZstd"]),
        .target(
            name: "ReceiptScan",
            dependencies: [
                "ReceiptWire", "ReceiptTrust", "ReceiptSchemas", "ReceiptFormats", "ReceiptChecks", "ReceiptDumps",
                "ReceiptProfile", "ReceiptXML",
            ]),
        .target(
            name: "ReceiptDrift",
            dependencies: [
                "ReceiptWire", "ReceiptTrust", "ReceiptConfig", "ReceiptSchemas", "ReceiptFormats", "ReceiptChecks",
                "ReceiptProfile",
                "ReceiptFindings",
            ]),
        .target(
            name: "ReceiptCatalog",
            dependencies: [
                "ReceiptWire", "ReceiptConfig", "ReceiptSchemas", "ReceiptDumps", "ReceiptProfile", "ReceiptFindings",
                "ReceiptXML",
            ]),
        .target(name: "ReceiptHTTP", dependencies: ["ReceiptWire", "CCurl", "CMicroHTTPD"]),
        .target(
            name: "ReceiptStoreClients",
            dependencies: ["ReceiptWire", "ReceiptTrust", "ReceiptConfig", "ReceiptHTTP", "ReceiptCatalog"]),
        .target(
            name: "ReceiptReports",
            dependencies: ["ReceiptWire", "ReceiptTrust", "ReceiptSchemas", "ReceiptProfile", "ReceiptFindings"]),
        .target(
            name: "ReceiptAlerts",
            dependencies: ["ReceiptWire", "ReceiptConfig", "ReceiptHTTP", "ReceiptFindings", "ReceiptReports"]),
        .target(name: "ReceiptMint", dependencies: ["ReceiptWire", "ReceiptTrust", "ReceiptSchemas"]),
        .target(
            name: "ReceiptFixtures",
            dependencies: [
                "ReceiptWire", "ReceiptSchemas", "ReceiptFormats", "ReceiptChecks", "ReceiptProfile", "ReceiptFindings",
                "ReceiptMint",
            ]),
        .target(
            name: "ReceiptStandIn",
            dependencies: [
                "ReceiptWire", "ReceiptConfig", "ReceiptHTTP", "ReceiptSchemas", "ReceiptFormats", "ReceiptMint",
                "ReceiptCatalog",
            ]),
        .target(
            name: "ReceiptWatchKit",
            dependencies: ["ReceiptWire", "ReceiptTrust", "ReceiptSchemas", "ReceiptFormats", "ReceiptChecks"]),
        .executableTarget(
            name: "ReceiptWatchCLI",
            dependencies: [
                "ReceiptWire", "ReceiptTrust", "ReceiptConfig", "ReceiptHTTP", "ReceiptSchemas", "ReceiptFormats",
                "ReceiptChecks", "ReceiptDumps", "ReceiptProfile", "ReceiptScan", "ReceiptHistory", "ReceiptFindings",
                "ReceiptMint", "ReceiptDrift", "ReceiptCatalog", "ReceiptFixtures", "ReceiptReports", "ReceiptAnalysis",
                "ReceiptStoreClients", "ReceiptStandIn", "ReceiptAlerts", "ReceiptReconcile", "ReceiptImport",
            ]),
        .target(
            name: "SampleTraffic",
            dependencies: [
                "ReceiptWire", "ReceiptTrust", "ReceiptSchemas", "ReceiptFormats", "ReceiptDumps", "ReceiptProfile",
                "ReceiptScan", "ReceiptFindings", "ReceiptMint", "ReceiptReports", "ReceiptAnalysis",
            ]),
        .executableTarget(
            name: "Workbench",
            dependencies: [
                "ReceiptWire", "ReceiptSchemas", "ReceiptProfile", "ReceiptHistory", "ReceiptFindings", "ReceiptMint",
                "ReceiptDrift", "ReceiptReports", "ReceiptChecks", "SampleTraffic",
            ]),
        .target(
            name: "FuzzTargets",
            dependencies: [
                "ReceiptWire", "ReceiptSchemas", "ReceiptFormats", "ReceiptDumps", "ReceiptProfile", "ReceiptScan",
                "ReceiptMint", "ReceiptCatalog", "ReceiptReconcile", "ReceiptXML", "ReceiptImport",
            ], path: "Tests/FuzzTargets"),
        .testTarget(
            name: "ReceiptWatchTests",
            dependencies: [
                "ReceiptWire", "ReceiptTrust", "ReceiptConfig", "ReceiptSchemas", "ReceiptFormats", "ReceiptChecks",
                "ReceiptWatchKit", "ReceiptDumps", "ReceiptProfile", "ReceiptScan", "ReceiptFindings", "ReceiptMint",
                "ReceiptDrift", "ReceiptCatalog", "ReceiptReports", "ReceiptAnalysis", "ReceiptStoreClients",
                "ReceiptAlerts", "SampleTraffic", "FuzzTargets",
            ],
            exclude: ["Fixtures"]),
    ]
)

// For `make fuzz`. Sanitizers given on the command line would reach the plugin's tool too, whose main function clashes
// with libFuzzer's. The flags are conditional because a package that has unsafe ones cannot be depended on.
if Context.environment["RECEIPTWATCH_FUZZ"] != nil {
    package.targets.append(
        .target(name: "Fuzzer", dependencies: ["ReceiptWire", "ReceiptSchemas", "FuzzTargets"], path: "Tests/Fuzzer"))
    package.products.append(.library(name: "ReceiptFuzzer", type: .static, targets: ["Fuzzer"]))
    for target in package.targets where target.type == .regular {
        target.swiftSettings = [.unsafeFlags(["-sanitize=fuzzer,address"])]
    }
}
