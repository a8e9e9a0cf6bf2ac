import ReceiptFindings
import ReceiptScan
import ReceiptSchemas
import ReceiptWire

/// What is written for each record.
extension ExaminedRecord {
    /// A line of `--records`.
    var summary: JSON {
        let receipt = reading.receipt
        let findings = issues.compactMap { found -> JSON? in
            if case .repaired = found.issue { return nil }
            let text = found.issue.text
            return JSON(omittingNil: [
                "kind": text.kind, "family": text.family, "path": text.path, "value": text.value,
                "id": Finding.Subject(found.issue).id, "note": found.note, "breaks": found.consumers.nonEmpty,
            ])
        }
        return located([
            "family": (receipt?.family.name).orNull, "version": (receipt?.classification.version.id).orNull,
            "verdict": reading.verdict, "signature": (reading.signature?.state).orNull,
            "environment": (receipt?.environment).orNull, "repairs": reading.repairs.map(\.rawValue),
            "findings": findings,
        ])
    }

    /// A line of `--quarantine`, or nil for a record that was understood. It holds the record whole, secrets and all.
    var quarantined: JSON? {
        guard reading.verdict != .conforms, reading.verdict != .empty else { return nil }
        var line = located(
            JSON(omittingNil: [
                "verdict": reading.verdict, "time": record.arrival.orNull, "segment": record.segment,
                "signature": record.signature?.text,
            ]))
        switch record.content {
        case .value(let value):
            line["record"] = value.json
        case .text(let bytes), .damaged(_, let bytes):
            let text = String(validating: bytes, as: UTF8.self)
            if text == nil { line["encoding"] = "base64".json }
            line["record"] = (text ?? Base64.standard.encode(bytes)).json
        }
        return line
    }

    private static let transactionRoles: [Role] = Role.allCases.filter {
        $0 != .environment && $0 != .signedAt && !$0.isPartOfPrice
    }

    /// The keys of a line of `normalize`.
    static let transactionKeys: [String] =
        ["source", "line", "item", "id", "family", "store", "environment", "signature", "verdict"]
        + transactionRoles.map(\.name)

    /// The lines of `normalize`. Another app's receipt gives none.
    var transactions: [JSON] {
        guard let receipt = reading.receipt, !cellKey.isForeign else { return [] }
        return receipt.transactions.map { transaction in
            let heading = located([
                "family": receipt.family.name, "store": receipt.family.store,
                "environment": transaction.text(.environment).orNull, "signature": transaction.signature,
                "verdict": reading.verdict,
            ])
            let data = Self.transactionRoles.compactMap { role -> JSON.Member? in
                let isAlwaysThere = role.rawValue <= Role.quantity.rawValue
                return isAlwaysThere || transaction.data[role] != nil
                    ? JSON.Member(role.name, transaction.data[role].orNull) : nil
            }
            return .object((heading.members ?? []) + data)
        }
    }

    private func located(_ rest: JSON) -> JSON { .object((locator.json.members ?? []) + (rest.members ?? [])) }
}
