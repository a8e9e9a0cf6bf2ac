import ReceiptWire

/// Where a document was made.
package enum StoreEnvironment: String, NamedChoice, Sendable, JSONConvertible {
    case production, sandbox, xcode
}

/// Whether a purchase was paid for. Apple only ever tells of what was.
package enum PaymentState: String, NamedChoice, Sendable {
    case paid, pending, cancelled, refunded
}

extension Classification {
    package func flag(_ role: Role, of entity: Int) -> Bool? { text(role, of: entity).flatMap { Bool($0) } }

    package func paymentState(of entity: Int) -> PaymentState? {
        text(.paymentState, of: entity).flatMap(PaymentState.init(rawValue:))
    }
}
