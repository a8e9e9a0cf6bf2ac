/// The members of an object that spell one date in several ways, as `expires_date`, `expires_date_ms` and
/// `expires_date_pst` do. Each is given by the id of its field.
package struct DateTwins: Sendable {
    enum Form {
        case text, epoch, pacific
    }

    package private(set) var text: Int?
    /// A count since 1970.
    package private(set) var epoch: Int?
    package private(set) var pacific: Int?

    package var all: [Int] { [text, epoch, pacific].compactMap(\.self) }

    private mutating func set(_ form: Form, to number: Int) {
        switch form {
        case .text: text = number
        case .epoch: epoch = number
        case .pacific: pacific = number
        }
    }

    /// Twins have one name but for their endings, and each has a form of its own.
    static func all(among members: [Field]) -> [DateTwins] {
        let dates = members.filter { $0.twinForm != nil }
        let groups = Dictionary(grouping: dates, by: \.nameOfDate).values.sorted { $0[0].id < $1[0].id }
        return groups.compactMap { fields in
            var twins = DateTwins()
            for field in fields {
                if let form = field.twinForm { twins.set(form, to: field.id) }
            }
            return fields.count > 1 && twins.all.count == fields.count ? twins : nil
        }
    }
}

extension Field {
    /// How it usually writes a time, if it holds one.
    package var timeSpelling: Spelling? { spellings.choices.first { $0.isEpoch || $0.isDate } }

    var twinForm: DateTwins.Form? {
        timeSpelling.map { $0.isEpoch ? .epoch : $0 == .pacificDate ? .pacific : .text }
    }

    /// Its name without the ending that tells it from its twins.
    var nameOfDate: Substring {
        var stem = name[...]
        for ending in ["pst", "ms", "formatted"] where stem.hasSuffix("_" + ending) || stem.hasSuffix("-" + ending) {
            stem = stem.dropLast(ending.count + 1)
        }
        return stem
    }
}
