import ReceiptWire

/// The known members of one object, with their spellings and constants, as small numbers.
package struct Outline: Sendable {
    package struct Member: Sendable {
        package let field: Int32
        package let spelling: Spelling
        /// An identifier's number of digits, or 0.
        package let width: UInt8
        /// A position in the field's `constants`, or -1.
        package let constant: Int32

        /// The field and the constant have 24 bits each. Hashes are added up, so no step here may be linear.
        @inline(__always)
        var hash: UInt64 {
            let form = UInt64(spelling.rawValue) << 8 | UInt64(width)
            let all = UInt64(truncatingIfNeeded: field) << 40 | form << 24 | UInt64(truncatingIfNeeded: constant &+ 1)
            let product = (all ^ 0xA076_1D64_78BD_642F).multipliedFullWidth(by: all ^ 0xE703_7ED1_A0B4_28DB)
            return product.high ^ product.low
        }
    }

    package let field: Int
    /// Tells outlines of one family apart within one run, whatever the order of their keys.
    package let hash: UInt64
    /// The tape index of the first object that has it.
    let object: Int
}
