import ReceiptConfig
import ReceiptHTTP
import ReceiptWire

/// The routes under `/control`, through which a test sets the stand-in up and questions it.
extension StandIn {
    func control(_ request: HTTPRequest, at path: [String]) throws -> HTTPResponse {
        // Any page in a developer's browser can post to loopback, but it cannot leave this header out.
        guard request.headers["origin"] == nil else { return .mistake(403, "web pages may not control the stand-in") }
        if path == ["requests"] { return log.respond(to: request) }
        if path == ["root.pem"] {
            return HTTPResponse(type: "application/x-pem-file", body: Array(mint.root.certificate.pem.utf8))
        }
        guard path.first == "scenarios", (2...3).contains(path.count) else {
            return .mistake(404, "expected /control/scenarios/NAME, /control/requests or /control/root.pem")
        }
        do {
            let action = path.dropFirst(2).first
            if request.method == "PUT", action == nil { return try create(path[1], from: request.body) }
            guard let session = sessions.withLock({ $0[path[1]] }) else { return .noScenario(named: path[1]) }
            return try control(session, action: action, request)
        } catch let error as TreeError {
            return .mistake(400, "line \(error.line): \(error.cause)")
        } catch is Session.Busy {
            return .mistake(
                409, "the scenario is still posting the notifications of another request; wait for its answer")
        }
    }

    private func create(_ name: String, from text: Bytes) throws -> HTTPResponse {
        guard name.utf8.count <= 200, name.utf8.allSatisfy({ $0.isAlphanumeric || "-._~".utf8.contains($0) }) else {
            return .mistake(400, "a name has up to 200 letters, digits, dashes, dots and underscores")
        }
        let session = try Session(Scenario(named: name, text: text, on: defaults, files: nil), now: clock())
        let isStored = sessions.withLock { all in
            if all.count < Self.mostSessions || all[name] != nil { all[name] = session }
            return all[name] === session
        }
        guard isStored else {
            return .mistake(507, "there are \(Self.mostSessions) scenarios; delete those that are done")
        }
        return HTTPResponse(status: 201, try session.description(mint: mint))
    }

    private func control(_ session: Session, action: String?, _ request: HTTPRequest) throws -> HTTPResponse {
        let steps: [Step]
        switch (request.method, action) {
        case ("GET", nil):
            return HTTPResponse(try session.description(mint: mint))
        case ("DELETE", nil):
            sessions.withLock { $0[session.scenario.name] = nil }
            return HTTPResponse([:])
        case (_, "requests"):
            return session.log.respond(to: request)
        case ("POST", "steps"):
            steps = try Step.all(in: Tree(yaml: request.body))
        case ("POST", "clock"):
            let tree = try Tree(yaml: request.body)
            try tree.rejectKeys(outside: ["advance"])
            steps = [try Step(waiting: tree.required("advance"))]
        default:
            return .mistake(
                404, "expected PUT, GET or DELETE of a scenario, POST of its /steps or /clock, or GET of its /requests")
        }
        let notifications = try session.play(steps, mint: mint)
        return HTTPResponse(try session.description(mint: mint).overlaid(with: ["notifications": notifications]))
    }
}
