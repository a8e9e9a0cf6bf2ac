import ReceiptFindings
import ReceiptWire

/// The version mix over time, and the map of which fields came on which days.
struct TrendCharts {
    private let trends: Trends
    private let period: ClosedRange<Day>
    /// The fields that have an open finding, by family.
    private let flagged: [String?: Set<String>]

    private static let colorCount: Int = 6
    private static let mostFieldsOfFamily: Int = 150
    /// Shared out among the families, so that the page stays small enough to mail however many there are.
    private static let mostFields: Int = 750

    init?(_ report: Report) {
        guard let period = report.period, period.count > 1, !report.trends.presence.isEmpty else { return nil }
        let subjects = report.findings.filter { $0.isOpen && $0.severity > .info }.flatMap { [$0.subject] + $0.related }
        trends = report.trends
        self.period = period
        flagged = Dictionary(grouping: subjects, by: \.family).mapValues { Set($0.compactMap(\.path)) }
    }

    var markup: Markup {
        """
        <section><h2>Versions over time</h2><div class="tiles">\(trends.versions.sorted { $0.key < $1.key }.map(versionMix))</div></section>
        <section><h2>Fields by day</h2>
        <p class="muted">The deeper the colour, the more of that day's objects had the field. Fields that never varied come last.</p>
        \(trends.presence.sorted { $0.key < $1.key }.map(presenceMap))</section>
        """
    }

    private func versionMix(of family: String, lines: [Trends.Line]) -> Markup {
        let axis = DayAxis(period, longest: 366)
        var floors: [Day: Double] = [:]
        let layers = lines.enumerated().map { place, line -> Markup in
            let bars = axis.bars { day in
                guard let share = line.days[day], share.hits > 0 else { return nil }
                let floor = floors[day] ?? 0
                floors[day] = floor + share.rate
                return floor...floor + share.rate
            }
            return "<g class=\"c\(place % Self.colorCount)\">\(bars)</g>"
        }
        let legend = lines.enumerated().map { place, line -> Markup in
            "<span><i class=\"c\(place % Self.colorCount)\"></i>\(text: line.name)</span>"
        }
        return """
            <figure class="panel"><h3>\(text: family)</h3><div class="mix">\(axis.svg(describing: "Version mix", "\(layers)"))</div>\
            \(axis.labels)<p class="legend">\(legend)</p></figure>
            """
    }

    private func presenceMap(of family: String, lines: [Trends.Line]) -> Markup {
        let axis = DayAxis(period, longest: 92)
        let flagged = flagged[family] ?? []
        func rank(_ line: Trends.Line) -> Int {
            flagged.contains(line.name) ? 0 : line.days.values.contains { $0.misses > 0 } ? 1 : 2
        }
        let limit = min(Self.mostFieldsOfFamily, Self.mostFields / trends.presence.count)
        let rows = lines.sorted { rank($0) < rank($1) }.prefix(limit).map { line -> Markup in
            "<span\(flagged.contains(line.name) ? " class=\"flagged\"" : nil)>\(text: line.name)</span>\(strip(for: line, on: axis))"
        }
        return """
            <details class="panel"\(flagged.isEmpty ? nil : " open")><summary><h3>\(text: family) \
            <span class="muted">\(text: lines.count.counting("field"))</span></h3></summary>
            <div class="map"><span></span>\(axis.labels)\(rows)</div></details>
            """
    }

    /// A path for each shade, with a stroke for each run of days.
    private func strip(for line: Trends.Line, on axis: DayAxis) -> Markup {
        let shades = axis.days.map { day in
            line.days[day].map { $0.hits == 0 ? 0 : $0.misses == 0 ? 4 : 1 + Int($0.rate * 3) }
        }
        var runs: [Int: [Markup]] = [:]
        var start = 0
        for end in 1...shades.count where end == shades.count || shades[end] != shades[start] {
            if let shade = shades[start] { runs[shade, default: []].append("M\(start) 1h\(end - start)") }
            start = end
        }
        let paths = runs.sorted { $0.key < $1.key }.map { shade, strokes -> Markup in
            "<path class=\"s\(shade)\" d=\"\(strokes)\"/>"
        }
        return "<svg viewBox=\"0 0 \(shades.count) 2\" preserveAspectRatio=\"none\">\(paths)</svg>"
    }
}
