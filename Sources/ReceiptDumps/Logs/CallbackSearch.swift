import ReceiptWire

/// Finds the XML and form bodies in a line of a log, whether or not they are of a known family.
enum CallbackSearch {
    /// What starts like XML and is none may cost a pass over the rest of the line, so a line gets only so many.
    private static let mostStarts: Int = 64

    static func bodies(in line: Bytes) -> [Bytes] { xmlBodies(in: line) + forms(in: line) }

    /// One that is cut off takes the rest of the line.
    private static func xmlBodies(in line: Bytes) -> [Bytes] {
        var bodies: [Bytes] = []
        var rest = line
        for _ in 0..<mostStarts {
            guard let start = rest.position(of: .lessThan) else { break }
            let extent = XMLExtent(starting: line[start...])
            guard case .closed(let length) = extent.end else {
                if extent.mayBeCallback { bodies.append(line[start...]) }
                // Its declaration is not the start of another.
                rest = line[(extent.root?.endIndex ?? start + 1)...]
                continue
            }
            let body = line[start...].prefix(length)
            // A logger that quotes the body escapes its quotes and line breaks.
            let isQuoted = line[..<start].last == .quote
            bodies.append((isQuoted ? try? Document.json([.quote] + body + [.quote]).root.bytes : nil) ?? body)
            rest = line[body.endIndex...]
        }
        return bodies
    }

    private static func forms(in line: Bytes) -> [Bytes] {
        FormBody.alphabet.runs(in: line).compactMap { word in
            guard let end = word.position(of: .ampersand), let equals = word[..<end].lastIndex(of: .equals) else {
                return nil
            }
            // What comes before the first key is the log's own: `body=`, `body:` or an address.
            let before = word[..<equals].lastIndex { "=:?('{".utf8.contains($0) }
            let form = word[(before.map { $0 + 1 } ?? word.startIndex)...]
            return form.dropLast(form.reversed().prefix { ",;)'}".utf8.contains($0) }.count)
        }
    }
}
