import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// What became of one record.
package struct Reading: Sendable {
    /// The rare cases are boxed, so that handing on the usual one counts a single reference.
    package enum Outcome: Sendable {
        case receipt(Receipt)
        /// Parsed, but of no known family.
        indirect case unrecognized(Value, Signature)
        indirect case unreadable(Unreadable)
        case empty
    }

    package let outcome: Outcome
    /// What was taken off to get there, outermost first, and then what came off nested documents.
    package let layers: [Layer]

    package init(_ outcome: Outcome, layers: [Layer] = []) {
        self.outcome = outcome
        self.layers = layers
    }

    package var receipt: Receipt? { if case .receipt(let receipt) = outcome { receipt } else { nil } }

    package var signature: Signature? {
        switch outcome {
        case .receipt(let receipt): receipt.signature
        case .unrecognized(_, let signature): signature
        case .unreadable, .empty: nil
        }
    }

    /// Whether this machine refused to check a signature of the record.
    package var hasRefusedSignature: Bool { receipt?.hasRefusedSignature ?? (signature?.fault == .digestRefused) }

    /// The distinct repairs that made a receipt readable.
    package var repairs: [Layer] {
        guard case .receipt = outcome else { return [] }
        return layers.reduce(into: []) { if $1.isRepair, !$0.contains($1) { $0.append($1) } }
    }

    package var verdict: Verdict {
        switch outcome {
        case .receipt(let receipt): receipt.conforms ? .conforms : .deviates
        case .unrecognized: .unrecognized
        case .unreadable: .unreadable
        case .empty: .empty
        }
    }
}

/// How a record's shape compares with the schemas. It says nothing of the signature.
package enum Verdict: String, CaseIterable, Sendable, JSONConvertible {
    case conforms, deviates, unrecognized, unreadable, empty
}
