extension Bytes {
    /// Whether a cell is blank, or one of the ways in which databases export NULL.
    package var isDatabaseNull: Bool {
        let word = trimmed
        return word.isEmpty || (word.count <= 4 && ["null", "NULL", "\\N"].contains(word.text))
    }
}
