import Foundation
import ReceiptFindings
import ReceiptWire

/// What happened to one subscription or single purchase, in order.
package struct Timeline {
    package struct Event {
        package let time: Instant?
        package let text: String
        /// The transaction or order.
        package let id: String?
        /// When it first arrived.
        package let arrived: Instant?
        /// How many records say it.
        package fileprivate(set) var recordCount: Int = 1
        package let locator: Locator
    }

    package let heading: String
    package let events: [Event]
    /// A sentence for each row. Nil if no ledger was given.
    package let ledger: [String]?
    /// The payments that have no row, where the ledger has rows for others.
    package let idsWithoutRow: [String]
}

extension Reconciliation {
    /// One for each chain that has `id` as a transaction's or order's id, a token or a user's id.
    package func timelines(of id: String) throws -> [Timeline] {
        var timelines: [Timeline] = []
        var statements: [Statement] = []
        try join.nameChains()
        try join.forEachChain(
            having: id, statement: { statements.append($0) },
            end: { rows in
                timelines.append(Timeline(of: statements, rows: ledgerSources.isEmpty ? nil : rows))
                statements = []
            })
        return timelines.sorted { $0.events.first?.time ?? .distantPast < $1.events.first?.time ?? .distantPast }
    }
}

extension Timeline {
    fileprivate init(of statements: [Statement], rows: [LedgerRow]?) {
        let key = statements.lazy.compactMap(\.originalID).first ?? statements.first?.token
        let users = Set(statements.compactMap(\.user) + (rows ?? []).compactMap(\.user)).sorted()
        let kind = statements.contains { $0.facts.contains(.subscription) } ? "subscription" : "purchase"
        let parts = [
            key.map { "\(statements[0].store) \(kind) \($0)" } ?? "only in the ledger",
            statements.contains { $0.facts.contains(.sandbox) } ? "sandbox" : nil,
            users.nonEmpty.map { "user" + ($0.count > 1 ? "s " : " ") + $0.listed("and") },
        ]
        heading = parts.compactMap(\.self).joined(separator: ", ")
        ledger = rows?.map(\.sentence)
        let granted = statements.filter { $0.facts.contains(.granted) }.compactMap(\.id).distinct
        let recorded = Set(rows?.compactMap(\.id) ?? [])
        idsWithoutRow = recorded.isDisjoint(with: granted) ? [] : granted.filter { !recorded.contains($0) }

        var events: [Event] = []
        var places: [[String?]: Int] = [:]
        for statement in statements.sorted(by: { $0.arrived ?? .distantPast < $1.arrived ?? .distantPast }) {
            for (identity, time, text) in statement.events {
                if let place = places[identity] {
                    events[place].recordCount += 1
                    continue
                }
                places[identity] = events.count
                events.append(
                    Event(
                        time: time, text: text, id: statement.id, arrived: statement.arrived, locator: statement.locator
                    ))
            }
        }
        self.events = events.sorted { $0.time ?? .distantPast < $1.time ?? .distantPast }
    }
}

extension Statement {
    /// What it tells, each with what identifies that among all the records of its chain.
    fileprivate var events: [(identity: [String?], time: Instant?, text: String)] {
        var events: [(identity: [String?], time: Instant?, text: String)] = []
        if facts.contains(.replaced) { return [(["replaced"], signed, "replaced by a newer subscription")] }
        if id != nil, purchased != nil {
            let isRenewal = id != originalID && facts.contains(.subscription)
            let start = isRenewal && store == Self.google ? time : purchased
            events.append(
                (
                    ["paid", id, expires?.toTheSecond.description, "\(facts.contains(.pending))"], start,
                    payment(isRenewal: isRenewal)
                ))
        }
        if let revoked, id != nil {
            events.append((["revoked", id], revoked, facts.contains(.upgraded) ? "upgraded" : "refunded or revoked"))
        }
        if facts.contains(.cancelled) { events.append((["cancelled", id], time, "cancelled")) }
        if facts.contains(.inBillingRetry), notificationID != nil || store == Self.google {
            let grace = graceEnds.map { ", with grace until \($0.toTheSecond)" } ?? ""
            events.append((["failed", id], time, "failed to renew" + grace))
        }
        if let notificationType {
            let identity = notificationID.map { [$0, notificationType] } ?? [locator.description]
            events.append((identity, time, "notification \(notificationType)"))
        }
        return events
    }

    private func payment(isRenewal: Bool) -> String {
        let verb =
            facts.contains(.pending)
            ? "pending:" : facts.contains(.shared) ? "shared" : isRenewal ? "renewed" : "bought"
        let price = milliunits.map { "for \((Decimal($0) / 1000).asMoney) \(currency ?? "")" }
        let parts = [verb, product, facts.contains(.free) ? "free" : price, expires.map { "until \($0.toTheSecond)" }]
        return parts.compactMap(\.self).joined(separator: " ")
    }
}

extension LedgerRow {
    fileprivate var sentence: String {
        let parts = [
            id ?? originalID ?? token, product, expires.map { "until \($0.toTheSecond)" },
            revoked.map { $0 == .distantPast ? "revoked" : "revoked \($0.toTheSecond)" }, isSandbox ? "as a test" : nil,
        ]
        return parts.compactMap(\.self).joined(separator: ", ") + " (\(locator))"
    }
}
