import ReceiptWire

/// Mangled base64, put back into the standard alphabet on one line.
struct Base64Repair {
    private static let unmangled: ByteSet = ByteSet { !$0.isSpace && $0 != .minus && $0 != .underscore }
    private static let visible: ByteSet = ByteSet { !$0.isSpace }

    private(set) var text: Bytes = []
    private(set) var repairs: [Layer] = []

    init(_ mangled: Bytes) {
        let body = mangled.trimmed
        let spacesAreBreaks = body.position(of: .space) != nil && Self.isWrappedAtSpaces(body)
        var rest = body
        text.reserveCapacity(body.count)
        while !rest.isEmpty {
            let sound = Self.unmangled.prefix(of: rest)
            text += sound
            rest = rest[sound.endIndex...]
            switch rest.popFirst() {
            case .space where !spacesAreBreaks: append(.plus, repairing: .plusAsSpace)
            case .minus: append(.plus, repairing: .urlSafe)
            case .underscore: append(.slash, repairing: .urlSafe)
            case .space, .newline, .carriageReturn, .tab: note(.lineWrapped)
            default: break
            }
        }
        let trailingSpaces = mangled[body.endIndex...].prefix { $0 == .space }.count
        let missing = (4 - text.count % 4) % 4
        guard body.last != .equals, missing <= trailingSpaces, repairs.contains(.plusAsSpace) else { return }
        text += repeatElement(.plus, count: missing)
    }

    private mutating func append(_ byte: UInt8, repairing repair: Layer) {
        text.append(byte)
        note(repair)
    }

    private mutating func note(_ repair: Layer) {
        if !repairs.contains(repair) { repairs.append(repair) }
    }

    /// Spaces that were line breaks or indentation leave pieces of one length. Those that were plus signs do not.
    private static func isWrappedAtSpaces(_ text: Bytes) -> Bool {
        let pieces = visible.runs(in: text)
        guard pieces.count > 2, let width = pieces.first?.count, width % 4 == 0, width >= 16 else { return false }
        return pieces.dropLast().allSatisfy { $0.count == width } && (pieces.last?.count ?? 0) <= width
    }
}
