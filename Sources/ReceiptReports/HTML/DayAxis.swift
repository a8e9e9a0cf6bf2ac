import ReceiptWire

/// The horizontal axis of a chart: one unit a day, and 100 units high. The browser stretches it to fit.
struct DayAxis {
    let days: ClosedRange<Day>

    /// The end of `period`, at most `longest` days of it.
    init(_ period: ClosedRange<Day>, longest: Int) {
        days = max(period.lowerBound, period.upperBound.advanced(by: 1 - longest))...period.upperBound
    }

    func percent(at day: Day) -> Double? {
        days.contains(day)
            ? (Double(days.lowerBound.distance(to: day) * 1000) / Double(days.count)).rounded() / 10 : nil
    }

    func svg(describing title: String, _ content: Markup) -> Markup {
        "<svg viewBox=\"-.5 0 \(days.count) 100\" preserveAspectRatio=\"none\" role=\"img\" aria-label=\"\(text: title)\">\(content)</svg>"
    }

    /// One path of a vertical stroke for each day, between two heights from 0 to 1.
    func bars(_ heights: (Day) -> ClosedRange<Double>?) -> Markup {
        func level(_ height: Double) -> Int { 100 - Int((height * 100).rounded()) }
        let strokes = days.enumerated().compactMap { place, day in
            heights(day).map { bar -> Markup in "M\(place) \(level(bar.lowerBound))V\(level(bar.upperBound))" }
        }
        return "<path d=\"\(strokes)\" stroke-width=\"\(days.count > 92 ? "1.05" : ".8")\"/>"
    }

    var labels: Markup {
        "<div class=\"axis\"><span>\(text: days.lowerBound.description)</span><span>\(text: days.upperBound.description)</span></div>"
    }
}
