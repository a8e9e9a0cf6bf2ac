import Foundation
import ReceiptHTTP
import ReceiptMint
import ReceiptStandIn
import ReceiptTrust
import ReceiptWire

extension Option {
    fileprivate static let port: Option = Option(
        "port", .text("N"), help: "The port (default 0, which is any that is free)")
    fileprivate static let host: Option = Option(
        "host", .text("ADDRESS"), help: "The address to listen on (default 127.0.0.1)")
    fileprivate static let scenario: Option = Option(
        "scenario", .path("FILE"), repeatable: true, help: "A scenario to start with, named after its file")
    fileprivate static let stubs: Option = Option(
        "stubs", .path("FILE"), repeatable: true, help: "Answers that override the usual ones")
}

extension Command {
    static let serve: Command = Command(
        name: "serve", operands: "", operandCount: 0...0,
        summary: "Stand in for the App Store in a billing server's tests",
        examples: [
            ("receiptwatch serve --port 8089 --root test-root", "Answer for whatever mint signed"),
            (
                "receiptwatch serve --port 8089 --root test-root --scenario upgrade.yml --notify http://localhost:3000/apple",
                "With a customer, whose clock a test can advance"
            ),
        ],
        ownOptions: [.port, .host, .scenario, .stubs, .notify] + Option.scenarioDefaults + [
            .app, .trust, .schemas, .now,
        ]
    ) { settings in
        let root = try settings.testRoot() ?? TestRoot()
        let defaults = try settings.defaults()
        let reader = try settings.examiner(trusting: Certificate.all(in: root.certificate.der[...]) ?? []).reader
        let stubs = try settings.all(.stubs).flatMap { try settings.reading($0, Stub.all) }
        let fixedTime = settings[.now].map { _ in settings.now }
        let standIn = StandIn(
            mint: Mint(root: root, schemas: reader.schemas), reader: reader, defaults: defaults, stubs: stubs
        ) {
            fixedTime ?? Instant(Date())
        }
        var names: Set<String> = []
        for path in settings.all(.scenario) {
            guard names.insert(path.scenarioName).inserted else {
                throw Failure("\(path): two scenarios are named '\(path.scenarioName)'; rename one of the files")
            }
            try settings.reading(path) {
                try standIn.open(Scenario(named: path.scenarioName, text: $0, on: defaults, files: $1))
            }
        }
        let host = settings[.host].flatMap { $0 == "localhost" ? nil : $0 } ?? "127.0.0.1"
        let server = try HTTPServer(
            host: host, port: settings.count(.port, in: 0...65_535) ?? 0, handler: standIn.respond)
        if WebAddress(server.url)?.isLoopback != true {
            Terminal.complain("this is a test double without any authentication, and other machines can now reach it")
        }
        try Terminal.show("Listening on \(server.url)\n")
        while true { withExtendedLifetime(server) { _ = pause() } }
    }
}
