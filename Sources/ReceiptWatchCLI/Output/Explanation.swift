import ReceiptFindings
import ReceiptFormats
import ReceiptReports
import ReceiptScan
import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// What `inspect` prints. It shows ids, as that is its job, but never a shared secret.
struct Explanation {
    let record: ExaminedRecord
    let layout: String
    let schemas: SchemaSet
    let today: Day

    var lines: [String] {
        let receipt = record.reading.receipt
        let all =
            [TextTable(rows: overview).lines, findings, looseBreaches]
            + (receipt.map { sections(of: $0, title: "Fields", marks: FieldMarks(record.profiled.checked.rules)) } ?? [])
        return Array(all.filter { !$0.isEmpty }.joined(separator: [""]))
    }

    private var overview: [[String]] {
        let reading = record.reading
        var rows = [["Record", "\(record.locator) (\(layout)), \(record.record.size.counting("byte"))"]]
        if !reading.layers.isEmpty { rows.append(["Wrappers", reading.layers.map(\.prose).joined(separator: ", ")]) }
        rows.append(["Verdict", reading.verdict.rawValue])
        guard let receipt = reading.receipt else { return rows + (reading.signature.map(self.rows) ?? []) }
        rows += self.rows(describing: receipt)
        rows += [
            ["Environment", receipt.environment?.rawValue ?? "not stated"], ["App", receipt.bundleID ?? "not stated"],
        ]
        return rows + [["Transactions", receipt.transactions.count.grouped]]
    }

    private func rows(describing document: Receipt) -> [[String]] {
        var rows = [
            ["Family", "\(document.family.name) \(document.classification.version.id): \(document.family.title)"]
        ]
        if !document.encodings.isEmpty {
            rows.append(["Encoding", document.encodings.map(\.rawValue).joined(separator: ", ")])
        }
        if let time = document.time { rows.append(["Made", time.toTheSecond]) }
        return rows + self.rows(for: document.signature)
    }

    private func rows(for signature: Signature) -> [[String]] {
        let state =
            signature.state.rawValue
            + (signature.fault.map { ": \($0)" } ?? signature.digest.map { " (\($0.rawValue))" } ?? "")
        let certificates = signature.chain.map { [$0.leaf] + $0.issuers } ?? []
        return [["Signature", state]]
            + certificates.enumerated().map { place, certificate in
                let validity =
                    "\(certificate.notBefore.day) to \(certificate.notAfter.day)"
                    + (certificate.notAfter.day < today ? ", now expired" : "")
                return [
                    place == 0 ? "Signer" : "Issuer",
                    "\(certificate.name), \(validity), \(certificate.fingerprint.prefix(16))",
                ]
            }
    }

    private var findings: [String] {
        let lines = record.issues.map { found in
            let subject = Finding.Subject(found.issue)
            let wording = IssueWording(
                found.issue, details: found.detail.map { [$0: 1] } ?? [:], consumers: found.consumers, schemas: schemas)
            let place = subject.kind == .unreadable ? found.note.map { " \($0)." } : nil
            let rule = subject.kind == .ruleBroken ? subject.value.map { " " + $0 } : nil
            return
                "  \(subject.kind.id)\(rule ?? "")\(subject.family.map { " in \($0)" } ?? ""): \(wording.message)\(place ?? "")"
        }
        return lines.isEmpty ? [] : ["Findings"] + lines
    }

    private var looseBreaches: [String] {
        let infos = (record.profiled.checked.rules?.breaches ?? []).map(\.info).filter { $0.strength == .loose }
        let lines = infos.map { "  \($0.id): \($0.breach)" }.reduce(into: [String]()) {
            if $0.last != $1 { $0.append($1) }
        }
        return lines.isEmpty ? [] : ["Unusual, but no finding"] + lines
    }

    private func sections(of document: Receipt, title: String, marks: FieldMarks) -> [[String]] {
        [[title] + FieldListing(document: document, marks: marks).lines]
            + document.nested.flatMap { nested in
                let path = document.family.fields[nested.field].path
                return [["Inside \(path)"] + TextTable(rows: rows(describing: nested.receipt)).lines.map { "  " + $0 }]
                    + sections(of: nested.receipt, title: "Fields of \(path)", marks: marks)
            }
    }
}
