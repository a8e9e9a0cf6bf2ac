/// Bounds on one record, set well above real use. `docs/dumps.md` states them.
package enum Limits {
    package static let recordBytes: Int = 16 << 20
    package static let profileBytes: Int = 1 << 30
    package static let nesting: Int = 64
    /// Keys and values in one document. A real response of `recordBytes` holds about a million.
    package static let tokens: Int = 4_000_000
    /// Purchases and renewals in one record, and documents inside it. Each costs far more memory than `{}` takes to write.
    package static let entities: Int = 60_000
    package static let documents: Int = 10_000
}
