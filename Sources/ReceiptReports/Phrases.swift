import ReceiptFindings
import ReceiptProfile
import ReceiptWire

/// Wording that the formats for people share.
extension Report {
    /// "1 error and 2 warnings in 24 records; 1 more accepted."
    var headline: String {
        let counts = Severity.allCases.reversed().compactMap { severity -> String? in
            let count = findings.count { $0.isOpen && $0.severity == severity }
            return count == 0 ? nil : count.counting(severity == .info ? "note" : severity.rawValue)
        }
        guard problems.isEmpty || total > 0 || !findings.isEmpty else { return "Incomplete: nothing could be checked." }
        let closed = Dictionary(grouping: findings.filter { !$0.isOpen }) { $0.standing ?? "" }.map {
            "\($1.count.grouped) \($0)"
        }.sorted()
        let found = counts.isEmpty ? closed.isEmpty ? "No findings" : "No open findings" : counts.listed("and")
        return
            "\(problems.isEmpty ? "" : "Incomplete: ")\(found) in \(scope)\(closed.isEmpty ? "" : "; " + closed.listed("and"))."
            + (coverage.map { " The fixtures cover \($0.share.percent) of production." } ?? "")
    }

    var scope: String {
        ((products.isEmpty ? [] : [products.count.counting("product")])
            + (total == 0 && !products.isEmpty ? [] : [total.counting("record")])).listed("and")
    }

    var gaps: [String] { unjudged.map { "Could not judge \($0)." } + notChecked.map { "Not checked: \($0)." } }

    /// What a reader wants to know first, in one sentence.
    package var answer: String {
        guard problems.isEmpty else { return "This check is incomplete, so do not rely on it." }
        let failing = findings.filter(needsAttention)
        guard !failing.isEmpty else { return "Nothing needs attention in \(scope)." }
        let consumers = Set(failing.flatMap(\.breaks)).sorted()
        let began = Set(failing.map(\.firstSeen))
        let since =
            began.compactMap(\.self).filter { _ in !began.contains(nil) }.max().map {
                began.count == 1 ? " since \($0)" : ", the newest since \($0)"
            } ?? ""
        return "\(failing.count.counting("finding")) \(failing.count == 1 ? "needs" : "need") attention\(since)"
            + (consumers.isEmpty
                ? "." : ", and \(consumers.listed("and")) \(consumers.count == 1 ? "is" : "are") broken.")
    }

    /// "2 new, 1 resolved". Nil if there is no last run to compare with.
    var newsSummary: String? {
        news.map { news in
            let counts = news.groupedInOrder(by: \.change).map { change, items -> String in
                switch change {
                case .problem: items.count.counting("new problem")
                case .complete: "no problem left"
                default: "\(items.count.grouped) \(change.rawValue)"
                }
            }
            return "Since the last run: \(counts.isEmpty ? "nothing new" : counts.listed("and"))."
        }
    }

    /// The fixtures that are most worth adding.
    var suggestions: [String] {
        (coverage?.suggestions ?? []).map {
            "Up to +\($0.gain.percent): \($0.shows.hasPrefix($0.family) ? "" : $0.family + ", ")\($0.shows) [\($0.finding)]"
        }
    }

    var staleAcceptanceNotes: [String] {
        staleAcceptances.map {
            "The acceptance of \($0.id)\($0.finding.map { " (\($0))" } ?? "") matches no open finding, and can be removed."
        }
    }

    var verdictSummary: String {
        let phrases = verdicts.filter { $0.count > 0 }.map { name, count in
            "\(count.grouped) \(count > 1 && name.hasSuffix("s") ? String(name.dropLast()) : name)"
        }
        return phrases.joined(separator: ", ")
    }

    /// What was detected, a line for each layout.
    var sourceSummaries: [String] {
        func name(of paths: [String]) -> String {
            paths.count > 1 ? paths.count.counting("file") : paths[0].pathInWords
        }
        let lists = Dictionary(grouping: catalogSources + ledgerSources, by: \.layout).sorted { $0.key > $1.key }
        let dumps = sources.groupedInOrder(by: \.layout).compactMap { layout, files -> String? in
            guard let layout else { return nil }
            let passedOver = files.reduce(0) { $0 + $1.passedOver }
            return "\(name(of: files.map(\.path))): \(layout)"
                + (passedOver > 0 ? " (\(passedOver.counting("other row")) passed over)" : "")
        }
        return lists.map { layout, files in "\(name(of: files.map(\.path))): \(layout)" } + dumps
    }

    /// A server that checks certificates at the present time, rather than at signing time, refuses these records.
    var expiredSignerNote: String? {
        let count = signers.filter { $0.signer.expires < today }.reduce(0) { $0 + $1.count }
        guard count > 0 else { return nil }
        return "\(min(count, total).counting("record")) valid when signed, by certificates that have expired since."
    }
}
