import Foundation
import ReceiptFormats
import ReceiptSchemas
import ReceiptWire

/// How many notifications there were, and how often they were delivered.
package struct Deliveries: Equatable, Sendable {
    fileprivate static var groupCount: Int { 32 }

    package fileprivate(set) var notifications: DistinctCount = DistinctCount()
    /// The deliveries, in groups by the notification's id. One notification in a loop swells only one of them.
    fileprivate var groups: [Int] = []

    package init() {}

    /// About how many deliveries were not the first of their notification. No single one counts for much.
    package var repeats: Int {
        let distinct = notifications.estimate
        let inOneGroup = Double(distinct) / Double(Self.groupCount)
        let most = Int(2 * inOneGroup + 2 * inOneGroup.squareRoot()) + 1
        return groups.reduce(0) { $0 + min($1, most) } - distinct
    }

    package mutating func formUnion(_ other: Deliveries) {
        notifications.formUnion(other.notifications)
        groups.add(other.groups)
    }
}

struct DeliveryStatistic: RecordStatistic {
    let storedName: String = "deliveries"
    let isAboutContents: Bool = true

    func collect(_ record: ProfiledRecord, into cell: inout Cell) -> Int {
        guard let id = record.notification?.notificationID else { return 0 }
        if cell.deliveries.groups.isEmpty { cell.deliveries.groups = Array(repeating: 0, count: Deliveries.groupCount) }
        cell.deliveries.notifications.insert(hash: id)
        cell.deliveries.groups[Int(id % UInt64(Deliveries.groupCount))] += 1
        return 0
    }

    func merge(_ other: Cell, into cell: inout Cell) { cell.deliveries.formUnion(other.deliveries) }

    func stored(from cell: Cell, by writer: ProfileWriter) -> JSON? {
        cell.deliveries.notifications.stored.map { ["notifications": $0, "groups": cell.deliveries.groups] }
    }

    func read(from stored: StoredCell, into cell: inout Cell) throws(ProfileDamage) {
        guard let object = stored.object.value[storedName] else { return }
        cell.deliveries.notifications = try DistinctCount(stored: object["notifications"])
        cell.deliveries.groups = try StoredObject(object).counts("groups", exactly: Deliveries.groupCount)
    }
}

extension Receipt {
    /// A hash of what stays the same when a notification is sent again. Google's have no id, but a time and a token.
    fileprivate var notificationID: UInt64? {
        if let id = classification.fingerprint(.notificationID) { return id }
        guard var hash = classification.fingerprint(.purchaseToken, of: min(1, classification.entityCount)), let time
        else { return nil }
        hash.absorb(UInt64(bitPattern: time.milliseconds))
        hash.absorb(classification.fingerprint(.notificationType) ?? 0)
        return hash
    }
}
