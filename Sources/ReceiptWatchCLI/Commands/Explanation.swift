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

    private static let longestValue: Int = 100

    var lines: [String] {
        let receipt = record.reading.receipt
        let all =
            [TextTable(rows: overview).lines, findings] + (receipt.map { sections(of: $0, title: "Fields") } ?? [])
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
            return "  \(subject.kind.id)\(subject.family.map { " in \($0)" } ?? ""): \(wording.message)\(place ?? "")"
        }
        return lines.isEmpty ? [] : ["Findings"] + lines
    }

    private func sections(of document: Receipt, title: String) -> [[String]] {
        let own =
            [title] + lines(of: document.classification.root, as: document.family.root, in: document.family, depth: 1)
        return [own]
            + document.nested.flatMap { path, inner in
                [["Inside \(path)"] + TextTable(rows: rows(describing: inner)).lines.map { "  " + $0 }]
                    + sections(of: inner, title: "Fields of \(path)")
            }
    }

    private func lines(of container: Value, as field: Field?, in family: Family, depth: Int) -> [String] {
        let items = field?.items.map { family.fields[$0] }
        let children: [(name: String, value: Value, field: Field?)] =
            container.elements.enumerated().map { ("[\($0)]", $1, items) }
            + container.members.map { key, value in
                (key.text, value, field.flatMap { family.member(of: $0, named: key) })
            }
        let mapValues = field?.mapValues.map { family.fields[$0] }
        let width = min(children.map(\.name.count).max() ?? 0, 40)
        return children.flatMap { name, value, named -> [String] in
            let child = named ?? mapValues
            let label = String(repeating: "  ", count: depth) + (named == nil && name.looksPrivate ? .mask : name)
            let text = value.isContainer ? "" : value.text
            let isSecret =
                named == nil
                ? child?.sensitivity == .secret || name.mentionsPassword || FieldName(name).hides(text)
                : child?.sensitivity == .secret || text.holdsEmailAddress
            let unknown = child == nil && field != nil ? "  (unknown)" : ""
            if value.isContainer, !value.isEmpty, !isSecret, child?.documents.isEmpty ?? true {
                return [label + unknown] + lines(of: value, as: child, in: family, depth: depth + 1)
            }
            return [
                label.padded(to: 2 * depth + width) + "  "
                    + (isSecret ? "(secret, not shown)" : shown(value, as: child)) + unknown
            ]
        }
    }

    private func shown(_ value: Value, as field: Field?) -> String {
        if let field, !field.documents.isEmpty { return "(a nested document)" }
        let text = (value.kind == .string || value.isContainer ? value.json.compact : value.text).shortened(
            to: Self.longestValue)
        guard let field else { return text }
        let isEpoch = field.spellings.contains(.millis) || field.spellings.contains(.millisText)
        let notes = [
            isEpoch
                ? Instant(value)?.description : field.summary.map { $0.hasSuffix(".") ? String($0.dropLast()) : $0 },
            field.attribute.flatMap { field.name == String($0) ? nil : "attribute \($0)" },
        ].compactMap(\.self)
        return text + (notes.isEmpty ? "" : "  (\(notes.joined(separator: "; ")))")
    }
}
