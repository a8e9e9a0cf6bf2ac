import Foundation
import ReceiptCatalog
import ReceiptConfig
import ReceiptHTTP
import ReceiptMint
import ReceiptStandIn
import ReceiptWire

extension Option {
    static let root: Option = Option("root", .path("DIR"), help: "The test root that mint root made")
    static let notify: Option = Option("notify", .text("URL"), help: "Where to post notifications")
    private static let seed: Option = Option("seed", .text("N"), help: "The seed of the invented ids (default 0)")
    private static let environment: Option = Option(
        "environment", .choice(["production", "sandbox"]), help: "The store's environment (default production)")
    private static let catalog: Option = Option(
        "catalog", .path("FILE"), repeatable: true, help: "The products, from a .storekit file or any other catalog")
    private static let appleID: Option = Option(
        "app-apple-id", .text("N"), help: "The app's number at Apple (default \(Account.usualAppleID))")
    private static let sharedSecret: Option = Option("shared-secret", .text("TEXT"), help: "A made-up shared secret")

    /// What `mint` and `serve` both take.
    static let scenarioDefaults: [Option] = [root, seed, environment, appleID, catalog, sharedSecret]

    fileprivate static func defaults(from settings: Settings) throws -> ScenarioDefaults {
        var defaults = ScenarioDefaults()
        defaults.bundleID = settings[.app] ?? defaults.bundleID
        defaults.appleID = try settings.count(appleID, in: 0...Int.max) ?? defaults.appleID
        defaults.isSandbox = settings[environment] == "sandbox"
        defaults.sharedSecret = settings[sharedSecret]
        defaults.seed = try settings.parsed(seed, expecting: "a whole number, 0 or more") { UInt64($0) } ?? 0
        defaults.notify = try settings.parsed(
            notify, expecting: "an HTTP address without a user or password", WebAddress.init)
        if let paths = settings.all(catalog).nonEmpty {
            defaults.products = TestProduct.all(in: try settings.products(at: paths))
        }
        return defaults
    }
}

/// Turns flags into the parts of the test kit.
extension Settings {
    func defaults() throws -> ScenarioDefaults {
        guard TestCertificate.canSign(at: now) else { throw Failure("--now: " + TestCertificate.validityRule) }
        return try Option.defaults(from: self)
    }

    /// `output` in a configuration is where reports go, which test data must not overwrite.
    var typedOutput: String? { ignoringConfiguration(of: [.output])[.output] }

    /// Nil without `--root`.
    func testRoot() throws -> TestRoot? {
        guard let folder = self[.root] else { return nil }
        guard FileManager.default.fileExists(atPath: folder + "/root.key") else {
            throw Failure("\(folder): expected a test root; receiptwatch mint root --output DIR makes one")
        }
        do { return try TestRoot { try InputFile.text(folder + "/" + $0) } } catch let damaged as TestRoot.DamagedFile {
            throw Failure(
                "\(folder)/\(damaged.name): this is not what mint root wrote with the other files; restore it, or make a new root"
            )
        }
    }

    fileprivate func products(at paths: [String]) throws -> [Product] {
        guard let products = try CatalogInput.eitherSide(at: paths, settings: self).products.nonEmpty else {
            throw Failure("\(paths.listed("and")): there are no products; give a catalog that has some")
        }
        return products
    }

    /// Reads a scenario or a list of stubs. The files that it names are relative to it, and its errors get its path.
    func reading<Read>(_ path: String, _ read: (Bytes, ReferencedFiles) throws -> Read) throws -> Read {
        let files = ReferencedFiles(
            catalog: { try products(at: [$0.resolved(beside: path)]) },
            content: { try InputFile.read($0.resolved(beside: path)) })
        do { return try read(InputFile.text(path), files) } catch let error as TreeError {
            throw Failure(error, in: path)
        }
    }
}

extension String {
    /// The name of a scenario's file, less its folder and ending.
    var scenarioName: String { URL(filePath: self).deletingPathExtension().lastPathComponent }
}
