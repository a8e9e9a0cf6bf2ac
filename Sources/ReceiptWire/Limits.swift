/// Bounds on one record, set well above real use. `docs/dumps.md` states them.
package enum Limits {
    package static let recordBytes: Int = 16 << 20
    package static let nesting: Int = 64
    /// Keys and values in one document. A real response of `recordBytes` holds about a million.
    package static let tokens: Int = 4_000_000
}
