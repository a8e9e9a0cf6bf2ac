extension Array {
    /// Nil unless every element gives a value.
    func allMapped<Mapped>(_ transform: (Element) -> Mapped?) -> [Mapped]? {
        let mapped = compactMap(transform)
        return mapped.count == count ? mapped : nil
    }
}
