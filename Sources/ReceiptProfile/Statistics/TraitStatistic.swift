import ReceiptFormats
import ReceiptSchemas
import ReceiptWire

/// Something legal about a document that is not the shape of an object.
package enum Trait: Hashable, Sendable {
    /// How a list of purchases is ordered.
    case order(ListOrder, family: String, path: String)
    case encoding(Receipt.Encoding, family: String)
    /// That a contract was checked.
    case contract(consumer: String, family: String)
}

/// How many records have each trait.
struct TraitStatistic: StructureStatistic {
    private enum Topic: String, JSONConvertible {
        case order, encoding, contract
    }

    let storedName: String = "traits"
    let isAboutContents: Bool = true

    /// Which contracts are checked follows from the families.
    func fingerprint(of record: ProfiledRecord) -> UInt64 {
        var hash: UInt64 = 0
        for document in record.documents {
            hash.absorb(document.family.identity)
            for encoding in document.encodings { hash.absorb(StableHash.of(word: encoding.rawValue)) }
            document.classification.forEachListOrder { field, order in
                hash.absorb(UInt64(field) &+ (order == .newestFirst ? 1 : order == .oldestFirst ? 2 : 3) << 32)
            }
        }
        return hash
    }

    func collect(_ record: ProfiledRecord, into cell: inout Cell) {
        for document in record.documents {
            let family = document.family
            for encoding in document.encodings { cell.traits[.encoding(encoding, family: family.name)] = Tally() }
            document.classification.forEachListOrder { field, order in
                cell.traits[.order(order, family: family.name, path: family.fields[field].path)] = Tally()
            }
        }
        for contract in record.checked.contracts {
            cell.traits[.contract(consumer: contract.consumer, family: contract.family.name)] = Tally()
        }
    }

    func setCounts(to records: Tally, in cell: inout Cell) { cell.traits.setAll(to: records) }

    func merge(_ other: Cell, into cell: inout Cell) { cell.traits.merge(other.traits, uniquingKeysWith: +) }

    func stored(from cell: Cell, by writer: ProfileWriter) -> JSON? {
        writer.list(cell.traits) { trait, tally in
            func entry(_ topic: Topic, _ family: String, path: String = "", value: String) -> JSON {
                let path = writer.schemas.storedPath(for: path, in: family)
                return tally.stored(after: ["topic": topic, "family": family, "path": path, "value": value])
            }
            return switch trait {
            case .order(let order, let family, let path): entry(.order, family, path: path, value: order.rawValue)
            case .encoding(let encoding, let family): entry(.encoding, family, value: encoding.rawValue)
            case .contract(let consumer, let family): entry(.contract, family, value: consumer)
            }
        }
    }

    func read(from stored: StoredCell, into cell: inout Cell) throws(ProfileDamage) {
        for item in stored.object.list(storedName) {
            let family = try item.text("family")
            let path = stored.schemas.path(forStored: try item.text("path"), in: family)
            let trait: Trait =
                switch try item.parsed("topic", Topic.init) {
                case .order: .order(try item.parsed("value", ListOrder.init(rawValue:)), family: family, path: path)
                case .encoding: .encoding(try item.parsed("value", Receipt.Encoding.init), family: family)
                case .contract: .contract(consumer: try item.text("value"), family: family)
                }
            cell.traits[trait] = try Tally(stored: item)
        }
    }
}
