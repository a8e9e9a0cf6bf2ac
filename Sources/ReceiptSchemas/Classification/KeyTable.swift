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

    fileprivate struct Entry {
        let fingerprint: Fingerprint
        let start: Int32
        let value: Int32
    }

    /// The table, borrowed for one pass over a document.
    struct Lookup {
        fileprivate let text: View<UInt8>
        fileprivate let entries: View<Entry>
        fileprivate let slots: View<Int32>

        @inline(__always)
        func value(of key: Span<UInt8>, in scope: Int) -> Int? {
            let fingerprint = Fingerprint(key, scope: scope)
            var place = fingerprint.hash
            while true {
                let slot = slots[place & (slots.count &- 1)]
                guard slot >= 0 else { return nil }
                let entry = entries[Int(slot)]
                if entry.fingerprint == fingerprint,
                    key.count <= Fingerprint.mostBytes
                        || text.withSpan(
                            Int(entry.start)..<Int(entry.start) &+ key.count, { $0.holdsSameBytes(as: key) })
                {
                    return Int(entry.value)
                }
                place &+= 1
            }
        }
    }

    private var text: [UInt8] = []
    /// The keys of one object lie side by side, which keeps them in the processor's cache.
    private var entries: [Entry] = []
    /// Places in `entries`, or -1. Open addressing, at most an eighth full.
    private var slots: [Int32]

    init(_ keys: [(scope: Int, key: String, value: Int)]) {
        slots = Array(repeating: -1, count: 1 << (Int.bitWidth - (keys.count * 8).leadingZeroBitCount))
        for (scope, key, value) in keys {
            let fingerprint = key.utf8Bytes.withSpan { Fingerprint($0, scope: scope) }
            var place = fingerprint.hash & (slots.count - 1)
            while slots[place] >= 0 { place = (place + 1) & (slots.count - 1) }
            slots[place] = Int32(entries.count)
            entries.append(Entry(fingerprint: fingerprint, start: Int32(text.count), value: Int32(value)))
            text += key.utf8
        }
    }

    func value(of key: Value, in scope: Int) -> Int? {
        withLookup { keys in key.withSpan { keys.value(of: $0, in: scope) } }
    }

    @inline(__always)
    func withLookup<Result>(_ body: (Lookup) -> Result) -> Result {
        text.withView { text in
            entries.withView { entries in slots.withView { body(Lookup(text: text, entries: entries, slots: $0)) } }
        }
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
