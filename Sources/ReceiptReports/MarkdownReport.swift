import ReceiptFindings
import ReceiptWire

extension Report {
    /// Chat services take a few thousand characters.
    private static let mostInChat: Int = 5

    /// The answer and the worst findings, short enough for a chat message.
    package func markdown(showsAll: Bool) -> String {
        let shown = findings.filter { showsAll || ($0.isOpen && ($0.severity > .info || fails($0))) }
        let limit = showsAll ? Int.max : Self.mostInChat
        let items = shown.prefix(limit).map { finding in
            let labels = [finding.subject.kind.id, finding.subject.family, finding.standing].compactMap(\.self)
                .joined(separator: ", ")
            let sentences =
                [finding.message] + finding.elaboration + [finding.extent.map { $0 + "." }].compactMap(\.self)
            return "- **\(finding.severity.rawValue)** `\(finding.id)` \(labels.inert): "
                + sentences.joined(separator: " ").shortened(to: showsAll ? .max : 450).inert
                + " " + finding.guidance.joined(separator: " ").shortened(to: showsAll ? .max : 400).inert
        }
        let others = shown.dropFirst(limit).map {
            [$0.subject.kind.id, $0.subject.path ?? $0.subject.value].compactMap(\.self).joined(separator: " ")
        }
        let rest = [
            newsSummary,
            others.isEmpty ? nil : "Also: \(others.joined(separator: ", ").shortened(to: 400).inert).",
            gaps.isEmpty ? nil : "\(gaps.count.counting("thing")) could not be judged or checked.",
            staleAcceptances.isEmpty ? nil : "\(staleAcceptances.count.counting("stale acceptance")).",
        ]
        let sections = [
            ["**\(answer.inert)**"],
            problems.prefix(limit).map { "- **problem** " + $0.shortened(to: 300).inert } + items,
            [([headline] + rest.compactMap(\.self)).joined(separator: " ")],
        ]
        return sections.filter { !$0.isEmpty }.map { $0.joined(separator: "\n") + "\n" }.joined(separator: "\n")
    }
}

extension String {
    /// The text with every word that could be markup, a link or a mention in a code span, where it is none.
    package var inert: String {
        let words = printable.unicodeScalars.split(separator: " ").map { scalars -> String in
            let word = String(String.UnicodeScalarView(scalars.map { $0 == "`" ? "'" : $0 }))
            let core = word.utf8.dropLast(word.utf8.last.map(".,:;?".utf8.contains) == true ? 1 : 0)
            let isNumber = core.allSatisfy { $0.isDigit || ".,%()-".utf8.contains($0) }
            guard !isNumber, !core.allSatisfy({ $0.isAlphanumeric || "-'(),".utf8.contains($0) }) else { return word }
            // Slack reads <!channel> even inside a code span.
            let code = String(decoding: core, as: UTF8.self).unicodeScalars.map {
                $0 == "<" ? "‹" : $0 == ">" ? "›" : String($0)
            }
            return "`\(code.joined())`" + String(decoding: word.utf8.dropFirst(core.count), as: UTF8.self)
        }
        return words.joined(separator: " ")
    }
}
