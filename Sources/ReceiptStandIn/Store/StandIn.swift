import Foundation
import ReceiptConfig
import ReceiptFormats
import ReceiptHTTP
import ReceiptMint
import ReceiptWire
import Synchronization

/// A test double of the App Store. It turns requests into responses, and knows nothing of sockets.
package final class StandIn: Sendable {
    static let mostSessions: Int = 2000

    let mint: Mint
    let defaults: ScenarioDefaults
    let clock: @Sendable () -> Instant
    let log: RequestLog = RequestLog()
    let sessions: Mutex<[String: Session]> = Mutex([:])
    private let reader: ReceiptReader
    private let stubs: StubList

    /// `reader` must trust the mint's root.
    package init(
        mint: Mint, reader: ReceiptReader, defaults: ScenarioDefaults, stubs: [Stub],
        clock: @escaping @Sendable () -> Instant
    ) {
        self.mint = mint
        self.reader = reader
        self.defaults = defaults
        self.stubs = StubList(stubs)
        self.clock = clock
    }

    /// Plays a scenario, which takes the place of any of its name.
    package func open(_ scenario: Scenario) throws(TreeError) {
        let session = try Session(scenario, now: clock())
        sessions.withLock { $0[scenario.name] = session }
    }

    package func respond(to request: HTTPRequest) -> HTTPResponse {
        guard !request.isTooLarge else {
            return .mistake(413, "the body is over the limit of \(HTTPServer.largestBody >> 20) MiB")
        }
        do {
            let path = request.path.segments
            return path.first == "control" ? try control(request, at: Array(path.dropFirst())) : try serve(request)
        } catch {
            return .mistake(500, "\(error)")
        }
    }

    private func serve(_ request: HTTPRequest) throws -> HTTPResponse {
        let call = Call(request, isSandboxByDefault: defaults.isSandbox)
        let candidates = sessions.withLock { all in
            call.scenario.map { [all[$0]].compactMap(\.self) } ?? Array(all.values)
        }
        if let name = call.scenario, candidates.isEmpty { return .noScenario(named: name) }
        let body = try? JSON(parsing: request.body)
        let route: (any Route)? =
            call.route == ["verifyReceipt"]
            ? VerifyReceipt(call, body: body, reader: reader, now: clock()) : ServerAPI(call)
        let owner = candidates.first { route?.isAbout($0.account) == true }
        let session = call.scenario == nil ? owner : candidates.first
        let stub = session?.stubs.take(call) ?? stubs.take(call)
        let response =
            try stub?.response ?? route?.response(
                from: owner?.account, on: session?.scenario.defaults ?? defaults, mint: mint)
            ?? .mistake(404, "the stand-in has no such route; a stub can give it one")
        let entry = RequestLog.Entry(
            call, body: body, scenario: session?.scenario.name, status: response.status, isStubbed: stub != nil)
        log.add(entry)
        session?.log.add(entry)
        if let stub { Thread.sleep(forTimeInterval: stub.delayInSeconds) }
        return response
    }
}

/// One call to a route of Apple's, understood.
protocol Route {
    func isAbout(_ account: Account) -> Bool
    /// `account` is nil if no scenario has the receipt or transaction.
    func response(from account: Account?, on defaults: ScenarioDefaults, mint: Mint) throws -> HTTPResponse
}
