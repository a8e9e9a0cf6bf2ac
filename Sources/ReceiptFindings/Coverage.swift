import ReceiptWire

/// How much of production a team's fixtures show.
package struct Coverage: Sendable {
    /// A fixture that is worth adding.
    package struct Suggestion: Sendable {
        package let family: String
        package let shows: String
        /// The most that it can add to the coverage, after those before it.
        package let gain: Double
        /// What `mint --finding` takes to make it.
        package let finding: String
        /// A record of production that is like it.
        package let example: Locator?

        package init(family: String, shows: String, gain: Double, finding: String, example: Locator?) {
            self.family = family
            self.shows = shows
            self.gain = gain
            self.finding = finding
            self.example = example
        }
    }

    /// Of production's objects, list orders and deviations, each counted once a record, the share with nothing new to the fixtures.
    package let share: Double
    package var suggestions: [Suggestion] = []

    package init(share: Double) { self.share = share }
}
