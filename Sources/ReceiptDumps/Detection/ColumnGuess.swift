import ReceiptWire

/// Which columns of a dump probably hold the arrival time, the row id, the user id and the app's version.
package struct ColumnGuess: Sendable {
    package private(set) var time: String?
    /// Whether the sample leaves open if day or month comes first.
    package private(set) var isDateOrderOpen: Bool = false
    package private(set) var id: String?
    package private(set) var user: String?
    package private(set) var segment: String?

    /// The most telling first.
    private static let wordsOfArrival: [String] = [
        "receiv", "arriv", "ingest", "logged", "insert", "creat", "timestamp", "time", "at", "date",
    ]
    private static let wordsOfOtherTimes: [String] = [
        "purchase", "expir", "updat", "cancel", "revo", "renew", "birth", "start", "end",
    ]
    private static let wordsOfUser: [String] = ["user", "customer", "account", "player", "member", "subscriber", "uid"]

    package func hasSameColumns(as other: ColumnGuess) -> Bool {
        [time, id, user, segment] == [other.time, other.id, other.user, other.segment]
    }

    package init(from batch: Batch) {
        var values: [String: [Bytes]] = [:]
        var names: [String] = []
        for row in batch.rows where row.line >= batch.layout.firstDataLine && row.damage == nil {
            for (name, value) in batch.layout.reader.columns(of: row) where name.maskedAsHeading == name {
                if values[name] == nil { names.append(name) }
                values[name, default: []].append(value)
            }
        }
        func lastKey(_ name: String) -> String { name.split(separator: ".").last?.lowercased() ?? "" }
        func first(among candidates: [String], with words: [String]) -> String? {
            words.lazy.compactMap { word in candidates.first { lastKey($0).contains(word) } }.first
        }
        let times = names.filter { name in
            let cells = values[name] ?? []
            return cells.count { ArrivalTime($0) != nil } * 10 >= cells.count * 9 && !FieldName(name).isIdentifier
                && first(among: [name], with: Self.wordsOfOtherTimes) == nil
        }
        // A column of numbers needs a name to be taken for a time.
        time =
            first(among: times, with: Self.wordsOfArrival)
            ?? times.first { values[$0]?.first?.allSatisfy(\.isDigit) == false }
        let readings = (time.flatMap { values[$0] } ?? []).compactMap(ArrivalTime.init)
        isDateOrderOpen = readings.contains(where: \.isAmbiguous) && readings.allSatisfy { $0.provenOrder == nil }
        id = names.first { ["id", "_id", "row_id", "rowid", "event_id"].contains($0.lowercased()) }
        user = first(
            among: names.filter { FieldName($0).isIdentifier || Self.wordsOfUser.contains(lastKey($0)) },
            with: Self.wordsOfUser)
        segment = first(among: names, with: ["app_version", "appversion", "client_version", "version", "build"])
    }
}
