import ReceiptConfig
import ReceiptTrust
import ReceiptWire

/// Authorized requests for JSON, with a token that is renewed before it runs out.
final class Session {
    typealias Grant = (token: String, seconds: Int)

    /// A token that was issued in the store's future is refused, so each claims to be so many seconds old.
    static let clockTolerance: Int64 = 60

    private let client: HTTPClient
    private let environment: PullEnvironment
    private let authorize: (_ now: Instant) throws -> Grant
    private var current: (token: String, renewal: Instant)?

    init(_ origin: Origin, in environment: PullEnvironment, authorize: @escaping (_ now: Instant) throws -> Grant) {
        client = HTTPClient(origin, in: environment)
        self.environment = environment
        self.authorize = authorize
    }

    /// An empty reply is an empty map, as Google means it.
    func get(_ address: String) throws -> Tree {
        let body = try send(address)
        guard let tree = try? Tree(json: body.isBlank ? "{}".utf8Bytes : body), tree.entries != nil else {
            throw PullError(
                "GET \(address.prefix { $0 != "?" }): the reply is not a JSON object; check --origin and any proxy")
        }
        return tree
    }

    /// Every page of a list. `next` gives the address of the page after one.
    func pages(from first: String, next: (Tree) -> String?) throws -> [Tree] {
        var pages: [Tree] = []
        var visited = Set<String>()
        var address: String? = first
        while let current = address {
            guard visited.insert(current).inserted, visited.count <= 10_000 else {
                throw PullError.oddReply("GET \(first.prefix { $0 != "?" }): the pages never end")
            }
            let page = try get(current)
            pages.append(page)
            address = next(page)
        }
        return pages
    }

    /// The store may take a token back early, so a refused one is replaced, once.
    private func send(_ address: String) throws -> Bytes {
        do { return try client.send(address, token: token) } catch let error as PullError where error.status == 401 {
            current = nil
        }
        do { return try client.send(address, token: token) } catch let error as PullError where error.status == 401 {
            throw PullError("\(error); check the key, its ids and this machine's clock", status: error.status)
        }
    }

    private func token() throws -> String {
        let now = environment.now()
        if let current, now < current.renewal { return current.token }
        let grant = try authorize(now)
        current = (grant.token, now.adding(seconds: grant.seconds * 3 / 4))
        return grant.token
    }
}

/// Nil if the store answers with one of `statuses`.
func unlessAnswered<Answer>(with statuses: Set<Int>, _ request: () throws -> Answer?) throws -> Answer? {
    do { return try request() } catch let error as PullError where error.status.map(statuses.contains) == true {
        return nil
    }
}

extension SigningKey {
    /// A JSON Web Token, signed with ES256 or RS256 as the key allows.
    func token(keyID: String?, claims: JSON) throws -> String {
        let header = JSON(omittingNil: ["alg": algorithm == .p256 ? "ES256" : "RS256", "kid": keyID, "typ": "JWT"])
        return try jws(header: header, payload: claims)
    }
}
