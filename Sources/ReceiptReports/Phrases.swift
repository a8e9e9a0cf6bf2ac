import ReceiptFindings
import ReceiptWire

/// Wording that the formats for people share.
extension Report {
    /// The answer in one sentence.
    var headline: String {
        let counts = Severity.allCases.reversed().compactMap { severity -> String? in
            let count = findings.count { $0.severity == severity }
            return count == 0 ? nil : count.counting(severity == .info ? "note" : severity.rawValue)
        }
        let found = counts.isEmpty ? "No findings" : counts.listed("and")
        return "\(problems.isEmpty ? "" : "Incomplete: ")\(found) in \(total.counting("record"))."
    }

    var verdictSummary: String {
        let phrases = verdicts.filter { $0.count > 0 }.map { name, count in
            "\(count.grouped) \(count > 1 && name.hasSuffix("s") ? String(name.dropLast()) : name)"
        }
        return phrases.joined(separator: ", ")
    }

    /// What was detected, a line for each layout.
    var sourceSummaries: [String] {
        var layouts: [String] = []
        var members: [String: [Source]] = [:]
        for source in sources {
            guard let layout = source.layout else { continue }
            if members[layout] == nil { layouts.append(layout) }
            members[layout, default: []].append(source)
        }
        return layouts.map { layout in
            let sources = members[layout] ?? []
            let passedOver = sources.reduce(0) { $0 + $1.passedOver }
            let name =
                sources.count > 1
                ? sources.count.counting("file") : sources[0].path == "-" ? "standard input" : sources[0].path
            return "\(name): \(layout)" + (passedOver > 0 ? " (\(passedOver.counting("other row")) passed over)" : "")
        }
    }

    /// A server that checks certificates at the present time, rather than at signing time, refuses these records.
    var expiredSignerNote: String? {
        let count = signers.filter { $0.signer.expires < today }.reduce(0) { $0 + $1.count }
        guard count > 0 else { return nil }
        return "\(min(count, total).counting("record")) valid when signed, by certificates that have expired since."
    }
}

extension Finding {
    /// "40 records (2.5%), 2026-11-20 to 2026-11-21"
    var extent: String {
        let days = [firstSeen, firstSeen == lastSeen ? nil : lastSeen].compactMap { $0?.description }
        return "\(count.counting("record")) (\(share.percent))"
            + (days.isEmpty ? "" : ", " + days.joined(separator: " to "))
    }
}

extension Double {
    /// A share as a percentage that never rounds to none or all.
    var percent: String {
        if self > 0, self < 0.001 { return "<0.1%" }
        if self < 1, self > 0.999 { return ">99.9%" }
        let tenths = Int((self * 1000).rounded())
        return "\(tenths / 10)" + (tenths % 10 == 0 ? "" : ".\(tenths % 10)") + "%"
    }
}
