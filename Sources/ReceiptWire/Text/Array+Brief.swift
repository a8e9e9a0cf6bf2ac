extension [String] {
    /// "a, b and 3 more"
    package var inBrief: String {
        count <= 8 ? listed("and") : (Array(prefix(6)) + ["\((count - 6).grouped) more"]).listed("and")
    }
}
