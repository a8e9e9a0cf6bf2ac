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
}

/// What `run` remembers of one source.
struct SourceState: JSONConvertible {
    /// For each stored file, what it was like then.
    var files: [String: String] = [:]
    /// The last day that its command was asked for.
    var lastAsked: Day?
    /// The days up to then that its command has yet to give.
    var missedDays: Set<Day> = []
    /// The day of its newest believable record.
    var newestDay: Day?

    var json: JSON {
        JSON(omittingNil: [
            "files": JSON.object(files.sorted { $0.key < $1.key }.map { JSON.Member($0, $1.json) }),
            "last_asked": lastAsked, "missed_days": missedDays.sorted(), "newest_day": newestDay,
        ])
    }

    init(_ json: JSON?) {
        for member in json?["files"]?.members ?? [] { files[member.key] = member.value.string }
        lastAsked = json?["last_asked"]?.string.flatMap(Day.init)
        missedDays = Set(json?["missed_days"]?.array?.compactMap { $0.string.flatMap(Day.init) } ?? [])
        newestDay = json?["newest_day"]?.string.flatMap(Day.init)
    }
}
