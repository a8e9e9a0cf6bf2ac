import ReceiptFindings
import ReceiptReports
import ReceiptWire

/// The one message of a run.
package struct Alert: Sendable {
    package enum Format: String, CaseIterable, Sendable {
        case slack, json
    }

    /// Slack splits a longer message, and cuts one of 40,000 characters.
    private static let longestInSlack: Int = 3500
    private static let longestSentences: Int = 800

    private let answer: String
    private let isComplete: Bool
    private let day: Day
    private let news: [NewsItem]

    package init(_ news: [NewsItem], of report: Report) {
        answer = report.answer
        isComplete = report.problems.isEmpty
        day = report.today
        self.news = news
    }

    /// It shows that an address works.
    package init(testOn day: Day) {
        answer = "This is a test. The nightly job's alerts will come here."
        isComplete = true
        self.day = day
        news = []
    }

    package func body(in format: Format) -> JSON {
        switch format {
        case .slack: ["text": textForSlack]
        case .json: ["alert_version": 1, "day": day, "complete": isComplete, "answer": answer, "news": news]
        }
    }

    private var textForSlack: String {
        var text = "*receiptwatch, \(day):* \(answer.shortened(to: Self.longestSentences).inertInSlack)"
        for (place, item) in news.enumerated() {
            let label = [item.change.label, item.severity?.rawValue].compactMap(\.self).joined(separator: " ")
            let remarks = [item.id.map { "`\($0)`" }, item.day == day ? nil : "(of \(item.day))"].compactMap(\.self)
            let sentences = [item.message, item.details].compactMap {
                $0?.shortened(to: Self.longestSentences).inertInSlack
            }
            let line =
                "\n\n• " + (["*\(label)*"] + remarks).joined(separator: " ") + " " + sentences.joined(separator: "\n")
            guard text.utf8.count + line.utf8.count <= Self.longestInSlack else {
                return text + "\n\nThe report has \((news.count - place).grouped) more."
            }
            text += line
        }
        return text
    }
}

extension String {
    /// Slack may make a link of a name with such an ending, or a country's two letters, even inside a code span. Other
    /// names with dots stay as they are, so that a product id can be copied and searched for.
    private static let endingsOfHosts: [String] = [
        "com", "net", "org", "info", "biz", "edu", "gov", "xyz", "app", "dev", "shop", "store", "site", "online", "top",
        "link", "click", "cloud", "support",
    ]
    /// It does not show, and ends what Slack would take for a link or a mention.
    private static let wordJoiner: String = "\u{2060}"

    /// The text as Slack shows it, but with no markup, link or mention.
    fileprivate var inertInSlack: String {
        let words = inert.split(separator: " ").map { word -> String in
            let ending = word.split(separator: ".").dropFirst().last { $0.first?.isLetter == true }?.prefix(
                while: { $0.isLetter || $0 == "_" })
            let mayBeAddress =
                word.contains("/") || word.lowercased().contains("www.") || word.contains("@")
                || ending.map { $0.count == 2 || Self.endingsOfHosts.contains($0.lowercased()) } == true
            guard mayBeAddress else { return String(word) }
            return word.unicodeScalars.map {
                ".:@".unicodeScalars.contains($0) ? String($0) + Self.wordJoiner : String($0)
            }.joined()
        }
        return words.joined(separator: " ").replacing("&", with: "&amp;")
    }
}
