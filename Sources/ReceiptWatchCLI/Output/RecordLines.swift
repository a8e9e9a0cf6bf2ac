import ReceiptFindings
import ReceiptFormats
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

    /// The keys of a line of `normalize`, but for `kept`. New ones go last, so that the columns of a CSV stay in place.
    static let transactionKeys: [String] =
        ["source", "line", "item", "id", "family", "store", "environment", "signature", "verdict"]
        + (Transaction.mainRoles + Transaction.furtherRoles).map(\.name)
        + ["received_at", "signed_date", "notification_type", "notification_subtype", "notification_id"]

    /// The lines of `normalize`. Another app's receipt gives none.
    func transactions(keeping columns: [String]) -> [JSON] {
        guard let receipt = reading.receipt, !cellKey.isForeign else { return [] }
        let kept =
            columns.isEmpty ? [] : [JSON.Member("kept", .object(zip(columns, record.kept).map { JSON.Member($0, $1) }))]
        return receipt.transactions.map { transaction in
            let heading = located([
                "family": receipt.family.name, "store": receipt.store,
                "environment": transaction.text(.environment).orNull, "signature": transaction.signature,
                "verdict": reading.verdict,
            ])
            let roles = Transaction.mainRoles + Transaction.furtherRoles.filter { transaction.data[$0] != nil }
            let data = roles.map { JSON.Member($0.name, transaction.data[$0].orNull) }
            let event: JSON = [
                "received_at": record.arrival.orNull, "signed_date": transaction.event.signedAt.orNull,
                "notification_type": transaction.event.notificationType.orNull,
                "notification_subtype": transaction.event.notificationSubtype.orNull,
                "notification_id": transaction.event.notificationID.orNull,
            ]
            return .object([heading.members ?? [], data, event.members ?? [], kept].flatMap(\.self))
        }
    }

    private func located(_ rest: JSON) -> JSON { .object((locator.json.members ?? []) + (rest.members ?? [])) }
}

extension Scan.Output {
    static func jsonLines(to file: OutputFile, _ lines: @escaping @Sendable (ExaminedRecord) -> [JSON]) -> Scan.Output {
        Scan.Output(
            render: { record, output in
                for line in lines(record) {
                    line.write(to: &output)
                    output.append(.newline)
                }
            }, write: file.write)
    }
}
