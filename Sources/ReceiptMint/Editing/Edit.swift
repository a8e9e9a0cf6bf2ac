import ReceiptSchemas
import ReceiptWire

/// One change to a draft.
package struct Edit: Hashable, Sendable {
    package enum Change: Hashable, Sendable {
        case remove
        /// Gives the field a legal value, unless it has one.
        case add
        /// Text, which is read as the field's own type.
        case text(String)
        case json(JSON)
        case spelling(Spelling)
        /// An id of so many digits.
        case width(Int)
        case type(ValueType, Spelling?)
        case duplicate
        case order(ListOrder)
    }

    /// Dotted, with `[]` for every item of a list and `[0]` for one. It may lead into a signed document.
    package let path: String
    package let change: Change

    package init(_ change: Change, at path: String) {
        self.path = path
        self.change = change
    }

    /// Reads `path=text`, `path:=JSON`, or a bare path.
    package init(setting: String) throws(MintError) {
        let parts = setting.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
        guard parts.count == 2, parts[0].hasSuffix(":") else {
            self.init(parts.count == 2 ? .text(parts[1]) : .add, at: parts[0])
            return
        }
        guard let json = try? JSON(parsing: parts[1].utf8Bytes) else {
            throw MintError("\(parts[0].dropLast()): expected JSON after :=")
        }
        self.init(.json(json), at: String(parts[0].dropLast()))
    }

    enum Step: Equatable {
        case member(String)
        case every
        case item(Int)
    }

    func steps() throws(MintError) -> [Step] {
        var steps: [Step] = []
        for part in path.split(separator: ".", omittingEmptySubsequences: false) {
            guard let match = part.wholeMatch(of: /([^\[\]]+)((?:\[[0-9]{0,6}\])*)/) else {
                throw MintError("expected a path such as receipt.in_app[].product_id, not '\(path)'")
            }
            steps.append(.member(String(match.1)))
            steps += match.2.split(separator: "[").map { Int($0.dropLast()).map(Step.item) ?? .every }
        }
        guard steps.count <= Limits.nesting else { throw MintError("the path '\(path.shortened(to: 40))' is too deep") }
        return steps
    }
}
