import ReceiptFindings
import ReceiptFormats
import ReceiptSchemas
import ReceiptWire

/// Adds records to a profile. Each thread has its own.
///
/// Most records look like an earlier one. Those only raise a count, and are spelled out into cells once for all.
package struct ProfileBuilder {
    private struct Look: Hashable {
        let key: CellKey
        /// A hash of all else that a cell counts of a record, but for its issues and products.
        let fingerprint: UInt64

        /// The rest of the key has few values, and text is slow to hash.
        func hash(into hasher: inout Hasher) {
            hasher.combine(fingerprint &+ UInt64(truncatingIfNeeded: key.day?.number ?? 0))
            if let app = key.app { hasher.combine(app) }
            if let segment = key.segment { hasher.combine(segment) }
        }
    }

    private var profile: Profile = Profile()
    private var crowds: [Crowd] = []
    private var places: [Look: Int] = [:]
    /// Each distinct outline is spelled out as a shape only once.
    private var shapes: [UInt64: Shape] = [:]
    /// Roughly how many entries have been added since bounds were last enforced, and how many may be.
    private var growth: Int = 0
    private var allowedGrowth: Int = ProfileBuilder.leastGrowth

    private static let leastGrowth: Int = 20_000

    package init() {}

    package consuming func finish() -> Profile {
        settle()
        return profile
    }

    package mutating func add(_ record: ExaminedRecord) {
        let look = Look(key: record.cellKey, fingerprint: record.fingerprint)
        let place = places[look] ?? addCrowd(of: record, with: look)
        growth += crowds[place].add(record)
        guard growth > allowedGrowth else { return }
        settle()
        if shapes.count > Bound.shapes.limit { shapes = [:] }
        allowedGrowth = max(
            Self.leastGrowth,
            profile.cells.values.reduce(0) { $0 + $1.shapes.count + $1.products.count + $1.issues.count } / 4)
    }

    private mutating func settle() {
        for (look, place) in places { profile.cells[look.key, default: Cell()].merge(crowds[place].cell) }
        crowds = []
        places = [:]
        growth = 0
        profile.enforceBounds()
    }

    private mutating func addCrowd(of record: ExaminedRecord, with look: Look) -> Int {
        var crowd = Crowd(verdict: record.reading.verdict, version: record.reading.receipt?.classification.version.id)
        if look.key.isBelievable { record.reading.receipt?.forEachBelievableDocument { describe($0, for: &crowd) } }
        for contract in record.contracts {
            crowd.traits.insert(
                Trait(topic: .contract, family: contract.family.name, path: "", value: contract.consumer))
        }
        places[look] = crowds.count
        crowds.append(crowd)
        growth += 5 + crowd.shapes.count
        return crowds.count - 1
    }

    private mutating func describe(_ document: Receipt, for crowd: inout Crowd) {
        let classification = document.classification
        let family = document.family
        for outline in classification.outlines {
            let shape = shapes[outline.hash ^ family.identity] ?? Shape(outline, of: classification)
            shapes[outline.hash ^ family.identity] = shape
            crowd.shapes.insert(shape)
        }
        for encoding in document.encodings {
            crowd.traits.insert(Trait(topic: .encoding, family: family.name, path: "", value: encoding.rawValue))
        }
        for (field, order) in classification.listOrders {
            crowd.traits.insert(
                Trait(topic: .order, family: family.name, path: family.fields[field].path, value: order.rawValue))
        }
        if let leaf = document.signature.chain?.leaf, let digest = document.signature.digest {
            let signer = Report.Signer(
                fingerprint: leaf.fingerprint, name: leaf.name, expires: leaf.notAfter.day, digest: digest.rawValue)
            crowd.signers.insert(Signing(family: family.name, signer: signer))
        }
    }
}

extension Family {
    fileprivate var identity: UInt64 { StableHash.mix(UInt64(UInt(bitPattern: ObjectIdentifier(self)))) }
}

extension ExaminedRecord {
    /// It covers whatever `ProfileBuilder.describe` reads. Contracts follow from the families.
    fileprivate var fingerprint: UInt64 {
        var hash: UInt64 = 0
        func add(_ number: UInt64) { hash = StableHash.mix(hash &+ number &+ 1) }
        add(StableHash.of(word: reading.verdict.rawValue))
        guard case .receipt(let receipt) = reading.outcome else { return hash }
        add(UInt64(receipt.classification.versionIndex))
        receipt.forEachBelievableDocument { document in
            add(document.family.identity)
            for outline in document.classification.outlines { add(outline.hash) }
            for encoding in document.encodings { add(StableHash.of(word: encoding.rawValue)) }
            for (field, order) in document.classification.listOrders {
                add(UInt64(field) &+ StableHash.of(word: order.rawValue))
            }
            add(
                (document.signature.chain?.leaf.shortFingerprint ?? 0)
                    &+ StableHash.of(word: document.signature.digest?.rawValue ?? ""))
        }
        return hash
    }
}
