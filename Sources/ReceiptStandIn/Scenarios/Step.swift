import Foundation
import ReceiptConfig
import ReceiptWire

/// One line of a scenario: something that the customer does, or time that passes.
package struct Step: Sendable {
    /// What the customer does with the store.
    enum CustomerAction: String, CaseIterable, Sendable {
        case buy, trial
        case buyOutside = "buy-outside"
        case restore, renew, upgrade, downgrade, cancel, resume, expire, refund
        case failBilling = "fail-billing"
        case fixBilling = "fix-billing"
    }

    enum Action: Sendable {
        case wait(Pause)
        /// `trial` is the length of a free trial, and `token` an `appAccountToken`.
        case customer(CustomerAction, product: String?, trial: Period, token: String?)
    }

    private static let tokenKey: String = "app-account-token"

    let action: Action
    let line: Int

    /// Reads `restore`, `buy: pro.monthly`, `wait: 3 days`, or `trial: pro.monthly` with `for: 1 month`.
    init(_ tree: Tree) throws(TreeError) {
        line = tree.line
        let entries = tree.entries?.filter { $0.key != "for" && $0.key != Self.tokenKey } ?? []
        guard let verb = tree.text ?? entries.first?.key, entries.count <= 1 else {
            throw tree.error("expected one step, such as buy: PRODUCT, after each dash")
        }
        guard verb == CustomerAction.trial.rawValue || tree["for"] == nil else {
            throw tree.error("only a trial takes 'for'")
        }
        guard tree[Self.tokenKey] == nil || [.buy, .trial, .upgrade].contains(CustomerAction(rawValue: verb)) else {
            throw tree.error("only buy, trial and upgrade take '\(Self.tokenKey)'")
        }
        guard let customerAction = CustomerAction(rawValue: verb) else {
            guard verb == "wait" else {
                let hint = verb.suggestion(among: CustomerAction.allCases.map(\.rawValue) + ["wait"])
                throw tree.error("unknown step '\(verb.shortened(to: 40))'" + hint)
            }
            action = .wait(try Pause(tree[verb] ?? Tree(.null, line: line)))
            return
        }
        let product = try tree[verb].flatMap { value throws(TreeError) in value.isNull ? nil : try value.string() }
        guard product == nil || ![.restore, .failBilling, .fixBilling].contains(customerAction) else {
            throw tree.error("\(verb) takes no product")
        }
        // Apple gives the token back in lower case.
        let token = try tree[Self.tokenKey]?.parsed(expecting: "a UUID") {
            UUID(uuidString: $0)?.uuidString.lowercased()
        }
        action = .customer(customerAction, product: product, trial: try tree["for"]?.length() ?? .week, token: token)
    }

    init(waiting pause: Tree) throws(TreeError) {
        action = .wait(try Pause(pause))
        line = pause.line
    }

    /// A list of steps, bare or under `steps`.
    static func all(in tree: Tree) throws(TreeError) -> [Step] {
        if tree["steps"] != nil { try tree.rejectKeys(outside: ["steps"]) }
        return try (tree["steps"] ?? tree).items.map(Step.init(_:))
    }
}
