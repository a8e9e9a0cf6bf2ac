import ReceiptDumps
import ReceiptWire

/// One item of `sources:`, ready to be read.
package struct NightlySource {
    package enum Origin {
        case files([DumpFile])
        /// Gives the source for a day.
        case commandForEachDay((Day) -> CommandSource)
        /// It takes no day, and gives whatever it has.
        case command(CommandSource)
    }

    package let name: String
    package let origin: Origin
    package let options: DumpOptions
    /// Differs whenever the same file could give another profile, as under other columns or contracts.
    package let settingsHash: UInt64
    /// How old its newest record may be.
    package let mostDaysOld: Int?

    package init(name: String, origin: Origin, options: DumpOptions, settingsHash: UInt64, mostDaysOld: Int?) {
        self.name = name
        self.origin = origin
        self.options = options
        self.settingsHash = settingsHash
        self.mostDaysOld = mostDaysOld
    }

    /// What may hold the records of these days. A file outside a partition folder counts if it was written since.
    func inputs(from first: Day, before today: Day) -> [any RecordSource] {
        switch origin {
        case .files(let files):
            files.filter { $0.partitionDay ?? Instant(milliseconds: Int64($0.lastChange / 1_000_000)).day >= first }
        case .commandForEachDay(let command): stride(from: first, to: today, by: 1).map(command)
        case .command(let command): [command]
        }
    }
}
