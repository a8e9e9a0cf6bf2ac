import ReceiptFormats
import ReceiptSchemas
import ReceiptWire

/// Something that happened, as one record tells it.
package enum Event: Hashable, Sendable {
    case news(News)
    /// A notification arrived at most so many minutes after it was signed.
    case delay(minutes: Int)
    /// A Play purchase is rightly unacknowledged just after it was made, so those of the last hour are counted apart.
    case acknowledgement(isGiven: Bool, isFresh: Bool)

    /// Apple's first retry, an hour after the first attempt, has a step of its own.
    package static let delaySteps: [Int] = [1, 5, 30, 55, 70, 180, 360, 720, 1440, 4320, 43_200]
    package static let appleRetryDelay: Int = 70
}

/// How many records tell of each event.
struct EventStatistic: StructureStatistic {
    /// A receipt repeats old purchases and refunds. Only those of its last two days are news.
    private static var secondsOfNews: Int { 2 * 86_400 }

    let storedName: String = "events"
    let isAboutContents: Bool = true

    func fingerprint(of record: ProfiledRecord) -> UInt64 {
        var hash: UInt64 = 0
        forEachEvent(of: record) { event in
            switch event {
            case .news(let news): hash.absorb(StableHash.of(word: news.rawValue))
            case .delay(let minutes): hash.absorb(UInt64(minutes) << 2)
            case .acknowledgement(let isGiven, let isFresh): hash.absorb((isGiven ? 1 : 0) | (isFresh ? 2 : 0))
            }
        }
        return hash
    }

    func collect(_ record: ProfiledRecord, into cell: inout Cell) {
        forEachEvent(of: record) { cell.events[$0] = Tally() }
    }

    @inline(__always)
    private func forEachEvent(of record: ProfiledRecord, _ body: (Event) -> Void) {
        guard let document = record.documents.first else { return }
        let classification = document.classification
        guard document.family.isNotification else {
            guard let now = record.row.arrival ?? document.time else { return }
            return forEachEvent(ofPurchasesIn: classification, at: now, body)
        }
        if let news = classification.text(.news).flatMap(News.init) { body(.news(news)) }
        guard let arrival = record.row.arrival, let signedAt = document.time else { return }
        let delay = arrival.milliseconds - signedAt.milliseconds
        if let step = Event.delaySteps.first(where: { delay <= Int64($0) * 60_000 }) { body(.delay(minutes: step)) }
    }

    @inline(__always)
    private func forEachEvent(ofPurchasesIn document: Classification, at now: Instant, _ body: (Event) -> Void) {
        let start = now.adding(seconds: -Self.secondsOfNews).milliseconds
        var hasSale = false
        var hasRefund = false
        let purchases = document.purchases
        for purchase in purchases {
            hasSale = hasSale || purchase.date.map { $0.milliseconds >= start } == true
            guard purchase.roles.given.has(.revocationDate), document.flag(.isUpgraded, of: purchase.entity) != true
            else { continue }
            hasRefund =
                hasRefund
                || document.time(.revocationDate, of: purchase.entity).map { $0.milliseconds >= start } == true
        }
        if hasRefund || hasSale { body(.news(hasRefund ? .refund : .sale)) }
        guard let first = purchases.first, first.roles.given.has(.isAcknowledged), let date = first.date,
            document.paymentState(of: first) != .pending, let isGiven = document.flag(.isAcknowledged, of: first.entity)
        else { return }
        body(.acknowledgement(isGiven: isGiven, isFresh: now < date.adding(seconds: 3600)))
    }

    func setCounts(to records: Tally, in cell: inout Cell) { cell.events.setAll(to: records) }
    func merge(_ other: Cell, into cell: inout Cell) { cell.events.merge(other.events, uniquingKeysWith: +) }

    func stored(from cell: Cell, by writer: ProfileWriter) -> JSON? {
        writer.list(cell.events) { event, tally in
            switch event {
            case .news(let news): tally.stored(after: ["news": news.rawValue])
            case .delay(let minutes): tally.stored(after: ["delay": minutes])
            case .acknowledgement(let isGiven, let isFresh):
                tally.stored(after: ["acknowledged": isGiven, "fresh": isFresh])
            }
        }
    }

    func read(from stored: StoredCell, into cell: inout Cell) throws(ProfileDamage) {
        for item in stored.object.list(storedName) {
            let event: Event =
                if let news = try item.optional("news", News.init) {
                    .news(news)
                } else if let minutes = try item.optionalCount("delay") {
                    .delay(minutes: minutes)
                } else {
                    .acknowledgement(isGiven: item.isTrue("acknowledged"), isFresh: item.isTrue("fresh"))
                }
            cell.events[event] = try Tally(stored: item)
        }
    }
}
