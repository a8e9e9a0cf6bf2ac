import ReceiptWire

/// Finds a key among a fixed set by its bytes, without making a `String` of it.
struct KeyTable: Sendable {
    private struct Slot {
        var start: Int32 = 0
        var length: Int32 = 0
        var position: Int32 = -1
    }

    private var text: [UInt8] = []
    /// Open addressing, at most a quarter full.
    private var slots: [Slot]

    init(_ keys: [String]) {
        slots = Array(repeating: Slot(), count: 1 << (Int.bitWidth - (keys.count * 4).leadingZeroBitCount))
        for (position, key) in keys.enumerated() {
            var place = key.utf8Bytes.withSpan(Self.hash) & (slots.count - 1)
            while slots[place].position >= 0 { place = (place + 1) & (slots.count - 1) }
            slots[place] = Slot(start: Int32(text.count), length: Int32(key.utf8.count), position: Int32(position))
            text += key.utf8
        }
    }

    /// The position of `key` in the list that the table was made from.
    func position(of key: Span<UInt8>) -> Int? {
        var place = Self.hash(key) & (slots.count - 1)
        while slots[place].position >= 0 {
            let slot = slots[place]
            if slot.length == key.count {
                let range = Int(slot.start)..<Int(slot.start + slot.length)
                if text.withUnsafeBufferPointer({ $0.span.extracting(range).holdsSameBytes(as: key) }) {
                    return Int(slot.position)
                }
            }
            place = (place + 1) & (slots.count - 1)
        }
        return nil
    }

    /// Field names differ in length or at their ends, so the rest is not worth reading twice.
    private static func hash(_ key: Span<UInt8>) -> Int {
        guard key.count >= 2 else { return key.isEmpty ? 0 : Int(key[0]) }
        let ends = UInt64(key[0]) << 16 | UInt64(key[key.count - 2]) << 8 | UInt64(key[key.count - 1])
        return Int(((ends | UInt64(key.count) << 24) &* 0x9E37_79B9_7F4A_7C15) >> 40)
    }
}
