import ReceiptFormats
import ReceiptSchemas
import ReceiptWire

/// The purchases that users handed in. Only records with a `--user-column` count.
package struct Claims: Equatable, Sendable {
    package fileprivate(set) var purchases: DistinctCount = DistinctCount()
    /// Pairs of a purchase and a user. Each one more than `purchases` is a further account with the same purchase.
    package fileprivate(set) var pairs: DistinctCount = DistinctCount()

    package init() {}

    package mutating func formUnion(_ other: Claims) {
        purchases.formUnion(other.purchases)
        pairs.formUnion(other.pairs)
    }
}

struct ClaimStatistic: RecordStatistic {
    let storedName: String = "claims"
    let isAboutContents: Bool = true

    /// Nobody hands in a notification: the server looks up whose it is.
    func collect(_ record: ProfiledRecord, into cell: inout Cell) -> Int {
        guard let user = record.row.user, record.notification == nil, var hash = purchase(of: record) else { return 0 }
        cell.claims.purchases.insert(hash: hash)
        hash.absorb(user)
        cell.claims.pairs.insert(hash: hash)
        return 0
    }

    /// Of a receipt with many, the latest.
    private func purchase(of record: ProfiledRecord) -> UInt64? {
        guard let document = record.documents.first(where: { !$0.classification.purchases.isEmpty })?.classification,
            let latest = document.purchases.max(by: {
                ($0.date?.milliseconds ?? 0, $0.id ?? 0) < ($1.date?.milliseconds ?? 0, $1.id ?? 0)
            })
        else { return nil }
        return latest.id ?? document.fingerprint(.purchaseToken, of: latest.entity)
    }

    func merge(_ other: Cell, into cell: inout Cell) { cell.claims.formUnion(other.claims) }

    func stored(from cell: Cell, by writer: ProfileWriter) -> JSON? {
        cell.claims.purchases.stored.map { JSON(omittingNil: ["purchases": $0, "pairs": cell.claims.pairs.stored]) }
    }

    func read(from stored: StoredCell, into cell: inout Cell) throws(ProfileDamage) {
        guard let object = stored.object.value[storedName] else { return }
        cell.claims.purchases = try DistinctCount(stored: object["purchases"])
        cell.claims.pairs = try DistinctCount(stored: object["pairs"])
    }
}
