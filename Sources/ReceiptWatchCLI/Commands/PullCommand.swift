import Foundation
import ReceiptCatalog
import ReceiptStoreClients
import ReceiptWire

extension Option {
    fileprivate static let appToPull: Option = Option("app", .text("ID"), help: "The app's bundle id or package name")
    fileprivate static let key: Option = Option(
        "key", .path("FILE"), help: "Apple's .p8 key or Google's service account (or its text in RECEIPTWATCH_KEY)")
    fileprivate static let keyID: Option = Option(
        "key-id", .text("ID"), help: "The id of Apple's key (or RECEIPTWATCH_KEY_ID)")
    fileprivate static let issuer: Option = Option(
        "issuer", .text("ID"), help: "The issuer of Apple's team key (or RECEIPTWATCH_ISSUER)")
    fileprivate static let prices: Option = Option(
        "prices", help: "Also pull Apple's prices, at several requests a product")
    fileprivate static let territories: Option = Option(
        "territories", help: "Also pull Apple's territories, at several requests a product")
    fileprivate static let origin: Option = Option(
        "origin", .text("URL"), help: "Another address for the API, such as a mock's")
    fileprivate static let timeout: Option = Option(
        "timeout", .text("SECONDS"), help: "How long each request may take (default 60)")
}

extension Command {
    /// The stores that can be pulled, by the names that users give them.
    static let storesToPull: [String: Store] = ["app-store": .apple, "google-play": .google]

    static let catalogPull: Command = Command(
        name: "catalog pull", operands: "app-store|google-play", operandCount: 1...1,
        summary: "Write a snapshot of the store's catalog. No other command but run calls a store",
        examples: [
            (
                "receiptwatch catalog pull app-store --app com.example.app --key AuthKey.p8 --key-id 2X9R4HXF34 --issuer 5724… --output app-store.json",
                "From Apple"
            ),
            (
                "receiptwatch catalog pull google-play --app com.example.app --key account.json --output google-play.json",
                "From Google"
            ),
        ],
        ownOptions: [.appToPull, .key, .keyID, .issuer, .prices, .territories, .origin, .timeout, .output, .now]
    ) { settings in
        guard let store = storesToPull[settings.operands[0]] else {
            throw Failure("expected app-store or google-play")
        }
        guard let app = settings[.appToPull], settings.all(.appToPull).count == 1 else {
            throw Failure("catalog pull needs one --app")
        }
        let path = settings[.output].flatMap { $0 == "-" || $0.hasPrefix("/dev/") ? nil : $0 }
        let old = try path.flatMap {
            FileManager.default.fileExists(atPath: $0) ? try InputFile.text($0).nonEmpty : nil
        }
        guard old.map(Snapshot.isSnapshot) ?? true else {
            throw Failure("\(path ?? ""): this is not a snapshot, so it is not overwritten; give --output another path")
        }
        let file = try OutputFile(settings[.output])

        let catalog = try pull(app, from: store, settings: settings)
        guard !catalog.products.isEmpty else {
            throw Failure("the store lists no products for \(app), so no snapshot is written; check --app")
        }
        if let path, let old { try OutputFile(path + CatalogInput.previousEnding).finish(with: Array(old)) }
        try file.finish(
            with: Array(Snapshot.json(of: catalog, store: store, app: app, pulled: settings.now).pretty.utf8))
        return .clean
    }

    private static func pull(_ app: String, from store: Store, settings: Settings) throws -> Catalog {
        let variables = ProcessInfo.processInfo.environment.filter { !$0.value.isEmpty }
        // A key that was pasted where its path belongs must not come back in an error.
        guard settings[.key].map(FileManager.default.isReadableFile) ?? true else {
            throw Failure("--key: expected a file that can be read")
        }
        guard let key = try settings[.key].map(InputFile.text) ?? variables["RECEIPTWATCH_KEY"]?.utf8Bytes else {
            throw Failure("catalog pull needs --key FILE, or the key's text in RECEIPTWATCH_KEY")
        }
        guard
            let origin = Origin(
                settings[.origin] ?? (store == .apple ? AppStoreClient.usualOrigin : GooglePlayClient.usualOrigin))
        else {
            throw Failure("--origin: expected an HTTPS address, or plain HTTP on this machine")
        }
        var environment = PullEnvironment(now: { Instant(Date()) }, wait: { Thread.sleep(forTimeInterval: Double($0)) })
        environment.tell = Terminal.complain
        environment.timeoutInSeconds = try settings.count(.timeout, in: 1...3600) ?? environment.timeoutInSeconds
        guard store == .apple else {
            return try GooglePlayClient(serviceAccount: key, origin: origin, in: environment).catalog(of: app)
        }

        guard let keyID = settings[.keyID] ?? variables["RECEIPTWATCH_KEY_ID"] else {
            throw Failure("catalog pull app-store needs --key-id ID, or RECEIPTWATCH_KEY_ID")
        }
        var client = try AppStoreClient(
            key: key, keyID: keyID, issuer: settings[.issuer] ?? variables["RECEIPTWATCH_ISSUER"], origin: origin,
            in: environment)
        client.wantsPrices = try settings.isOn(.prices)
        client.wantsTerritories = try settings.isOn(.territories)
        return try client.catalog(of: app)
    }
}
