extension Unicode.Scalar {
    /// Whether printing it could move the cursor, start an escape sequence or reorder the text around it.
    package var steersDisplay: Bool {
        switch properties.generalCategory {
        case .control, .format, .lineSeparator, .paragraphSeparator: true
        default: false
        }
    }
}

extension String {
    /// The text with everything that steers a display spelled out, as in `\u{1b}`.
    package var printable: String {
        guard unicodeScalars.contains(where: \.steersDisplay) else { return self }
        return unicodeScalars.map { $0.steersDisplay ? "\\u{\(String($0.value, radix: 16))}" : String($0) }.joined()
    }

    /// The text cut to `limit` Unicode scalars, with an ellipsis where something is missing.
    package func shortened(to limit: Int) -> String {
        guard utf8.count > limit, unicodeScalars.count > limit else { return self }
        return String(unicodeScalars.prefix(limit - 1)) + "…"
    }

    package func padded(to width: Int) -> String { self + String(repeating: " ", count: Swift.max(0, width - count)) }

    package func rightAligned(to width: Int, with filler: Character = " ") -> String {
        String(repeating: filler, count: Swift.max(0, width - count)) + self
    }
}

extension Int {
    /// The number with commas between thousands, whatever the locale.
    package var grouped: String {
        if self < 0 { return String(self) }
        return self < 1000
            ? String(self) : (self / 1000).grouped + "," + String(self % 1000).rightAligned(to: 3, with: "0")
    }

    /// "1 record", "2 records".
    package func counting(_ noun: String) -> String { "\(grouped) \(noun)\(self == 1 ? "" : "s")" }
}

extension [String] {
    /// "a", "a or b", "a, b or c".
    package func listed(_ conjunction: String) -> String {
        guard count > 1, let last else { return joined() }
        return dropLast().joined(separator: ", ") + " \(conjunction) " + last
    }
}

extension Collection {
    @inlinable package var nonEmpty: Self? { isEmpty ? nil : self }
}
