import ReceiptWire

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
    /// The hash of the settings under which it last stored records.
    var settings: String?

    var json: JSON {
        JSON(omittingNil: [
            "files": JSON.object(files.sorted { $0.key < $1.key }.map { JSON.Member($0, $1.json) }),
            "last_asked": lastAsked, "missed_days": missedDays.sorted(), "newest_day": newestDay, "settings": settings,
        ])
    }

    init(_ json: JSON?) {
        for member in json?["files"]?.members ?? [] { files[member.key] = member.value.string }
        lastAsked = json?["last_asked"]?.string.flatMap(Day.init)
        missedDays = Set(json?["missed_days"]?.array?.compactMap { $0.string.flatMap(Day.init) } ?? [])
        newestDay = json?["newest_day"]?.string.flatMap(Day.init)
        settings = json?["settings"]?.string
    }
}
