import ReceiptFindings
import ReceiptWire

struct FindingCard {
    let finding: Finding
    /// The days to chart, or nil for no chart.
    let period: ClosedRange<Day>?

    private static let mostSegments: Int = 6

    private var evidence: Evidence { finding.evidence }

    var markup: Markup {
        let tags =
            [finding.subject.kind.id, finding.subject.family].compactMap(\.self)
            + (evidence.environments.contains(.production) ? [] : evidence.environments.map(\.rawValue).sorted())
        let isFolded = finding.severity == .info || !finding.isOpen
        return """
            <details class="card \(text: finding.isOpen ? finding.severity.rawValue : "closed")" id="\(text: finding.id)" \
            data-severity="\(text: finding.severity.rawValue)" data-family="\(text: finding.subject.family ?? "")" \
            data-state="\(text: finding.standing ?? "")"\(isFolded ? nil : " open")>
            <summary><span class="tags"><b class="badge">\(text: finding.severity.rawValue)</b>\
            \(finding.standing.map { "<b class=\"state\">\(text: $0)</b>" })\(tags.map { "<span>\(text: $0)</span>" })\
            <code class="id">\(text: finding.id)</code></span><h3>\(text: finding.message)</h3></summary>
            <p>\(Self.withCode(finding.meaning)) \(text: finding.elaboration.joined(separator: " "))</p>
            <dl>\(facts)</dl>
            <dl class="guidance">\(guidance)</dl>
            <div class="evidence">\(chart)\(segments)</div>
            \(examples)\(remedies)
            </details>

            """
    }

    private var facts: [Markup] {
        // The message of a confined change has the shares of its product or segment, which these would contradict.
        let before = evidence.confinement == nil ? evidence.before : nil
        let shares = before.map { "\($0.rate.percent) → \(evidence.after.rate.percent)" }
        let facts: [(String, String?)] = [
            ("Since", finding.firstSeen?.description),
            ("Last seen", finding.state == .resolved ? finding.lastSeen?.description : nil),
            (
                shares == nil ? "Share" : "Before and after",
                shares ?? (finding.outOf > 0 && !finding.countsMissingRecords ? finding.share.percent : nil)
            ),
            (
                finding.countsPurchases ? "Purchases" : finding.countsMissingRecords ? "Records too few" : "Records",
                finding.outOf > 0 ? finding.count.grouped : nil
            ),
            ("Customers", finding.customers.map { (finding.countsPurchases ? "" : "about ") + $0.grouped }),
            ("Amount", finding.amounts?.inWords),
            ("Breaks", finding.breaks.isEmpty ? nil : finding.breaks.joined(separator: ", ")),
        ]
        return facts.compactMap { name, value in value.map { "<div><dt>\(text: name)</dt><dd>\(text: $0)</dd></div>" } }
    }

    private var guidance: [Markup] {
        let terms: [(name: String, lines: [String])] = [
            ("Products", [finding.productsInWords].compactMap(\.self)), ("Whose side", [finding.sideInWords]),
            ("Likely causes", finding.isOpen ? finding.causes : []),
            ("What to do", finding.isOpen ? [finding.nextStep] : []),
            ("In the manual", ["`\(finding.subject.kind.manualEntry)`"]),
        ]
        return terms.filter { !$0.lines.isEmpty }.map { name, lines in
            "<dt>\(text: name)</dt>\(lines.map { "<dd>\(Self.withCode($0))</dd>" })"
        }
    }

    /// The table of kinds puts commands in backticks.
    private static func withCode(_ text: String) -> [Markup] {
        text.split(separator: "`", omittingEmptySubsequences: false).enumerated().map { place, part in
            place.isMultiple(of: 2) ? "\(text: String(part))" : "<code>\(text: String(part))</code>"
        }
    }

    private var sharesByDay: Evidence.Chart {
        Evidence.Chart(title: "Share of records \(evidence.measure)", values: evidence.days.mapValues(\.rate)) {
            $0.percent
        }
    }

    private var chart: Markup? {
        let drawn = evidence.chart ?? sharesByDay
        guard let period, let began = finding.firstSeen, drawn.values.count > 1 else { return nil }
        let axis = DayAxis(period, longest: min(366, max(56, began.distance(to: period.upperBound) + 28)))
        let peak = axis.days.compactMap { drawn.values[$0] }.max() ?? 1
        let top =
            evidence.chart == nil ? [0.01, 0.02, 0.05, 0.1, 0.2, 0.5].first { $0 >= peak } ?? 1 : peak > 0 ? peak : 1
        func bars(where isIncluded: (Day) -> Bool) -> Markup {
            // A day with none keeps a sliver, which tells it from a day without records.
            axis.bars { day in isIncluded(day) ? drawn.values[day].map { 0...max(0.025, $0 / top) } : nil }
        }
        let position = axis.percent(at: began)
        return """
            <figure><figcaption>\(text: drawn.title), by day</figcaption>
            <div class="plot" data-top="\(text: drawn.label(top))">\
            \(axis.svg(describing: drawn.title, "<g class=\"before\">\(bars { $0 < began })</g><g class=\"after\">\(bars { $0 >= began })</g>"))\
            \(position.map { "<span class=\"mark\($0 > 50 ? " late" : nil)\" style=\"left:\(text: String($0))%\"><i>\(text: began.description)</i></span>" })\
            </div>\(axis.labels)</figure>
            """
    }

    private var segments: Markup? {
        guard evidence.segments.count > 1 else { return nil }
        func affected(_ share: Share) -> Int { evidence.isFall ? share.misses : share.hits }
        let largest = evidence.segments.sorted { left, right in
            (affected(right.value), right.value.trials, left.key) < (affected(left.value), left.value.trials, right.key)
        }
        let rows = largest.prefix(Self.mostSegments).map { name, share -> Markup in
            """
            <tr><td>\(text: name.shortened(to: 24))</td><td class="meter"><i style="width:\(Int((share.rate * 100).rounded()))%"></i></td>\
            <td class="number">\(text: share.rate.percent)</td><td class="number muted">of \(text: share.trials.grouped)</td></tr>
            """
        }
        return
            "<figure><figcaption>The same since then, by segment</figcaption><table class=\"segments\">\(rows)</table></figure>"
    }

    private var examples: Markup? {
        let places = finding.examplesInWords.map { place -> Markup in " <code>\(text: place)</code>" }
        return places.isEmpty ? nil : "<p class=\"rows\"><span class=\"muted\">Rows</span>\(places)</p>"
    }

    private var remedies: Markup? {
        guard finding.isOpen, finding.severity > .info else { return nil }
        let schemaExtension: Markup? = finding.schemaExtension.map {
            "<p class=\"muted\">To teach it, save this in the folder of --schemas:</p><pre>\(text: $0.compact)</pre>"
        }
        return """
            <details class="commands"><summary>Commands for engineers</summary>\
            <p class="muted">To accept it as known:</p><pre>\(text: finding.acceptCommand)</pre>\(schemaExtension)</details>
            """
    }
}
