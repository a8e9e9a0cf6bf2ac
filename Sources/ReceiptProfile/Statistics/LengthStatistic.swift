import ReceiptFormats
import ReceiptSchemas
import ReceiptWire

/// How long a list of purchases is.
package struct ListLength: Hashable, Sendable {
    /// Longer lists are counted together, up to each of the round numbers at which somebody might cut them.
    private static let roundLengths: [Int] = [15, 20, 25, 30, 40, 50, 100, 200, 500, 1000, Limits.entities]

    package let family: String
    package let path: String
    /// The length itself up to 12, and after that the next round one.
    package let atMost: Int

    fileprivate static func rounded(_ length: Int) -> Int {
        length <= 12 ? length : roundLengths.first { $0 >= length } ?? Limits.entities
    }
}

/// How many records have a list of purchases of each length.
struct LengthStatistic: StructureStatistic {
    let storedName: String = "lengths"
    let isAboutContents: Bool = true

    func fingerprint(of record: ProfiledRecord) -> UInt64 {
        var hash: UInt64 = 0
        for document in record.documents {
            for (field, entities) in document.classification.purchaseLists {
                hash.absorb(UInt64(field) << 32 | UInt64(ListLength.rounded(entities.count)))
            }
        }
        return hash
    }

    func collect(_ record: ProfiledRecord, into cell: inout Cell) {
        for document in record.documents {
            let family = document.family
            for (field, entities) in document.classification.purchaseLists {
                let length = ListLength(
                    family: family.name, path: family.fields[field].path, atMost: ListLength.rounded(entities.count))
                cell.lengths[length] = Tally()
            }
        }
    }

    func setCounts(to records: Tally, in cell: inout Cell) { cell.lengths.setAll(to: records) }
    func merge(_ other: Cell, into cell: inout Cell) { cell.lengths.merge(other.lengths, uniquingKeysWith: +) }

    func stored(from cell: Cell, by writer: ProfileWriter) -> JSON? {
        writer.list(cell.lengths) { length, tally in
            let path = writer.schemas.storedPath(for: length.path, in: length.family)
            return tally.stored(after: ["family": length.family, "path": path, "at_most": length.atMost])
        }
    }

    func read(from stored: StoredCell, into cell: inout Cell) throws(ProfileDamage) {
        for item in stored.object.list(storedName) {
            let family = try item.text("family")
            let path = stored.schemas.path(forStored: try item.text("path"), in: family)
            cell.lengths[ListLength(family: family, path: path, atMost: try item.count("at_most"))] = try Tally(
                stored: item)
        }
    }
}
