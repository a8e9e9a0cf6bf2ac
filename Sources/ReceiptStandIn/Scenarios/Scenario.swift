import ReceiptCatalog
import ReceiptConfig
import ReceiptHTTP
import ReceiptMint
import ReceiptWire

/// One customer's story, as a short YAML file tells it.
package struct Scenario: Sendable {
    package let name: String
    private(set) var defaults: ScenarioDefaults
    let gracePeriod: Period?
    let sendsVersion1: Bool
    let stubs: [Stub]
    private let start: Instant?
    private let steps: [Step]

    private static let keys: [String] = [
        "app", "app-apple-id", "environment", "catalog", "products", "start", "shared-secret", "grace-period", "notify",
        "notification-version", "stubs", "steps",
    ]

    /// Throws a `TreeError`, or whatever `files` does.
    package init(named name: String, text: Bytes, on usual: ScenarioDefaults, files: ReferencedFiles?) throws {
        let parsed = try Tree(yaml: text)
        guard !parsed.isNull else { throw parsed.error("the scenario is empty; one without a past is 'steps: []'") }
        let tree =
            parsed.entries == nil ? Tree(.map([Tree.Entry(key: "steps", line: 1, value: parsed)]), line: 1) : parsed
        try tree.rejectKeys(outside: Self.keys)
        self.name = name
        defaults = usual
        defaults.bundleID = try tree["app"]?.string() ?? usual.bundleID
        defaults.appleID = try tree["app-apple-id"]?.parsed(expecting: "a number") { Int($0) } ?? usual.appleID
        defaults.sharedSecret = try tree["shared-secret"]?.string() ?? usual.sharedSecret
        defaults.isSandbox =
            try tree["environment"]?.parsed(expecting: "production or sandbox") {
                ["production": false, "sandbox": true][$0.lowercased()]
            } ?? usual.isSandbox
        defaults.products = try Self.products(in: tree, of: name, files: files) ?? usual.products
        if let address = tree["notify"] {
            // The text is not quoted, since an address may hold a password.
            guard let notify = address.text.flatMap(WebAddress.init) else {
                throw address.error("expected an HTTP address without a user or password")
            }
            defaults.notify = notify
            // Otherwise whoever can reach the stand-in could have it call any host.
            guard files != nil || notify.isLoopback || notify.origin == usual.notify?.origin else {
                throw address.error(
                    "a scenario that is sent over HTTP may only notify this machine or the host of --notify")
            }
        }
        start = try tree["start"]?.parsed(expecting: "a date such as 2026-11-20", Instant.init(written:))
        gracePeriod = try tree["grace-period"]?.length()
        sendsVersion1 =
            try tree["notification-version"]?.parsed(expecting: "1 or 2") { ["1": true, "2": false][$0] } ?? false
        stubs = try tree["stubs"]?.items.map { try Stub($0, files: files) } ?? []
        steps = try tree["steps"].map(Step.all) ?? []
    }

    private static func products(in tree: Tree, of name: String, files: ReferencedFiles?) throws -> [TestProduct]? {
        var reader = ServerReader(mappings: [])
        if tree["products"] != nil { try reader.read(tree, at: name) }
        let listed = try tree["catalog"]?.items.flatMap { path in
            guard let files else {
                throw path.error("a scenario that is sent over HTTP names no files; use --catalog or products")
            }
            return try files.catalog(path.string())
        }
        return (reader.catalog.products + (listed ?? [])).nonEmpty.map(TestProduct.all)
    }

    /// Plays every step. Without a `start`, the story is placed so that it ends at `now`.
    package func played(now: Instant) throws(TreeError) -> Simulation {
        let end = Instant(milliseconds: now.milliseconds / 1000 * 1000)
        var begin = start ?? end
        var simulation = try played(from: begin)
        guard start == nil, !steps.contains(where: { if case .wait(.until) = $0.action { true } else { false } }) else {
            return simulation
        }
        // Months differ in length, so moving the start changes the span. Where no start fits, the story ends a little early.
        for attempt in 0..<8 {
            let overshoot = simulation.account.now.milliseconds - end.milliseconds
            guard overshoot > 0 || (overshoot < 0 && attempt < 3) else { break }
            begin = Instant(milliseconds: begin.milliseconds - overshoot)
            simulation = try played(from: begin)
        }
        return simulation
    }

    private func played(from start: Instant) throws(TreeError) -> Simulation {
        guard TestCertificate.canSign(at: start) else { throw TreeError(line: 1, TestCertificate.validityRule) }
        var account = Account(seed: defaults.seed &+ StableHash.of(name), opened: start)
        defaults.prepare(&account)
        var simulation = Simulation(account, products: defaults.products, gracePeriod: gracePeriod)
        try simulation.play(steps)
        return simulation
    }
}
