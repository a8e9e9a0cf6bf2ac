import ReceiptWire

/// Finds a key among a fixed set by its bytes, without making a `String` of it. Keys are grouped in numbered scopes.
struct KeyTable: Sendable {
    /// A key's length, its scope, and four words that for up to `mostBytes` are all of it.
    fileprivate struct Fingerprint: Equatable {
        static var mostBytes: Int { 32 }

        var head: UInt64 = 0
        var afterHead: UInt64 = 0
        var beforeTail: UInt64 = 0
        var tail: UInt64 = 0
        var lengthAndScope: UInt64 = 0

        var hash: Int {
            let ends = ((head ^ lengthAndScope) &* 0x9E37_79B9_7F4A_7C15) ^ tail
            return Int(truncatingIfNeeded: (ends &* 0xBF58_476D_1CE4_E5B9) >> 44)
        }
    }

    fileprivate struct Slot {
        var fingerprint: Fingerprint = Fingerprint()
        var start: Int32 = 0
        var value: Int32 = -1
    }

    /// The table, borrowed for one pass over a document.
    struct Lookup {
        fileprivate let text: View<UInt8>
        fileprivate let slots: View<Slot>

        @inline(__always)
        func value(of key: Span<UInt8>, in scope: Int) -> Int? {
            let fingerprint = Fingerprint(key, scope: scope)
            var place = fingerprint.hash
            while true {
                let slot = slots[place & (slots.count &- 1)]
                guard slot.value >= 0 else { return nil }
                if slot.fingerprint == fingerprint,
                    key.count <= Fingerprint.mostBytes
                        || text.withSpan(Int(slot.start)..<Int(slot.start) &+ key.count, { $0.holdsSameBytes(as: key) })
                {
                    return Int(slot.value)
                }
                place &+= 1
            }
        }
    }

    private var text: [UInt8] = []
    /// Open addressing, at most a quarter full.
    private var slots: [Slot]

    init(_ entries: [(scope: Int, key: String, value: Int)]) {
        slots = Array(repeating: Slot(), count: 1 << (Int.bitWidth - (entries.count * 4).leadingZeroBitCount))
        for (scope, key, value) in entries {
            let fingerprint = key.utf8Bytes.withSpan { Fingerprint($0, scope: scope) }
            var place = fingerprint.hash & (slots.count - 1)
            while slots[place].value >= 0 { place = (place + 1) & (slots.count - 1) }
            slots[place] = Slot(fingerprint: fingerprint, start: Int32(text.count), value: Int32(value))
            text += key.utf8
        }
    }

    func value(of key: Value, in scope: Int) -> Int? {
        withLookup { keys in key.withSpan { keys.value(of: $0, in: scope) } }
    }

    @inline(__always)
    func withLookup<Result>(_ body: (Lookup) -> Result) -> Result {
        text.withView { text in slots.withView { body(Lookup(text: text, slots: $0)) } }
    }
}

extension KeyTable.Fingerprint {
    @inline(__always)
    init(_ key: Span<UInt8>, scope: Int) {
        self.init(lengthAndScope: UInt64(truncatingIfNeeded: key.count) | UInt64(truncatingIfNeeded: scope) << 32)
        if key.count >= 8 {
            let last = key.count &- 8
            head = key.word(at: 0)
            tail = key.word(at: last)
            guard key.count > 16 else { return }
            afterHead = key.word(at: 8)
            beforeTail = key.word(at: last &- 8)
        } else {
            for offset in key.indices { head = head << 8 | UInt64(key[offset]) }
        }
    }
}
