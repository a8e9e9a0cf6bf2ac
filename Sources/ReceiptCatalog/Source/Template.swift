import ReceiptWire

/// A string of the characters that product ids have, in which the code may fill in values: `"\(prefix).monthly"`.
struct Template: Hashable {
    enum Piece: Hashable {
        case text(String)
        /// A value that is filled in, by the name that the code has for it.
        case value(name: String)
    }

    private(set) var pieces: [Piece] = []

    /// The stores allow 100 characters in an id, and a Play base plan may follow it.
    fileprivate static let longestText: Int = 200
    /// A longer chain of `+` makes a sentence or a sum.
    fileprivate static let mostPieces: Int = 16

    init(pieces: [Piece]) {
        for piece in pieces {
            switch (self.pieces.last, piece) {
            case (_, .text("")): continue
            case (.text(let first), .text(let second)): self.pieces[self.pieces.count - 1] = .text(first + second)
            default: self.pieces.append(piece)
            }
        }
    }

    /// Nil for a string that no id could come from. Space at either end is kept, since it is a slip that happens.
    init?(_ content: Bytes) {
        guard content.count <= Self.longestText, !content.isBlank else { return nil }
        var pieces: [Piece] = []
        var rest = content
        while !rest.isEmpty {
            let text = rest.prefix { $0.isOfName || $0 == .dot || $0 == .minus || $0 == .colon || $0 == .space }
            if !text.isEmpty {
                guard !text.contains(.space) || (text == content && !text.trimmed.contains(.space)) else { return nil }
                pieces.append(.text(text.text))
                rest = rest[text.endIndex...]
            } else if let end = rest.endOfPlaceholder {
                pieces.append(
                    .value(name: rest[..<end].drop { !$0.isOfName }.prefix { $0.isOfName || $0 == .dot }.text))
                rest = rest[end...]
            } else {
                return nil
            }
        }
        self.init(pieces: pieces)
    }

    /// Nil if anything is filled in.
    var text: String? { if pieces.count == 1, case .text(let text) = pieces[0] { text } else { nil } }

    /// The name of the value that it starts with.
    var leadingName: String? { if case .value(let name) = pieces.first { name } else { nil } }

    /// All that the code spells out.
    var fixedText: String { pieces.reduce("") { if case .text(let text) = $1 { $0 + text } else { $0 } } }

    func fillingInFirstValue(with text: String) -> Template { Template(pieces: [.text(text)] + pieces.dropFirst()) }

    /// Whether some values give `id`. `accepts` is asked about each, with the place of its piece.
    func matches(_ id: String, where accepts: (_ place: Int, _ value: Substring) -> Bool = { _, _ in true }) -> Bool {
        let bytes = id.utf8Bytes
        let hasEveryText = pieces.allSatisfy { if case .text(let text) = $0 { bytes.contains(text) } else { true } }
        guard hasEveryText else { return false }
        // Where in the id the pieces so far can end.
        var ends: Set<String.Index> = [id.startIndex]
        for (place, piece) in pieces.enumerated() where !ends.isEmpty {
            if case .text(let text) = piece {
                ends = Set(ends.filter { id[$0...].hasPrefix(text) }.map { id.index($0, offsetBy: text.count) })
            } else {
                let possible = place == pieces.count - 1 ? [id.endIndex] : Array(id.indices) + [id.endIndex]
                ends = Set(possible.filter { end in ends.contains { $0 <= end && accepts(place, id[$0..<end]) } })
            }
        }
        return ends.contains(id.endIndex)
    }
}

extension Bytes {
    /// The end of the `\(x)`, `${x}`, `#{x}`, `{x}`, `$x` or `%s` with which the text starts.
    fileprivate var endOfPlaceholder: Int? {
        if hasPrefix("\\(") || hasPrefix("${") || hasPrefix("#{") { return dropFirst().endOfBrackets }
        if first == .openBrace { return endOfBrackets }
        if first == .dollar { return dropFirst().prefix(while: \.isOfName).nonEmpty?.endIndex }
        guard first == .percent else { return nil }
        // With no letter after it, it is the wildcard of SQL's LIKE.
        let flags = dropFirst().prefix { $0.isDigit || $0 == .dollar || $0 == UInt8(ascii: "l") }
        let hasType = self[flags.endIndex...].first.map("sdiuv@".utf8.contains) == true
        return hasType ? flags.endIndex + 1 : startIndex + 1
    }
}

extension [Token] {
    /// With each `a + "b"` as one string.
    var joiningStrings: [Token] {
        var joined: [Token] = []
        var place = 0
        while place < count {
            defer { place += 1 }
            guard self[place].isSymbol(in: "+."), place + 1 < count, let right = self[place + 1].pieces,
                let left = joined.last
            else {
                joined.append(self[place])
                continue
            }
            if let pieces = left.pieces {
                let fits =
                    pieces.count < Template.mostPieces
                    && left.template?.fixedText.utf8.count ?? 0 <= Template.longestText
                joined[joined.count - 1] = Token(
                    fits ? .string(Template(pieces: pieces + right)) : .prose, line: left.line)
            } else if left.isSymbol(in: ")]!") {
                // The value of a call, as in `(bundleID ?? "") + ".pro"`.
                let name = joined.suffix(8).last { $0.word != nil }?.word ?? ""
                joined.append(Token(.string(Template(pieces: [.value(name: name)] + right)), line: left.line))
            } else {
                joined.append(self[place])
                continue
            }
            place += 1
        }
        return joined
    }
}

extension Token {
    fileprivate var pieces: [Template.Piece]? { template?.pieces ?? word.map { [.value(name: $0)] } }
}
