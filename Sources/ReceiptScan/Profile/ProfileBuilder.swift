import ReceiptFindings
import ReceiptFormats
import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// Adds records to a profile. Each thread has its own.
package struct ProfileBuilder {
    private var profile: Profile = Profile()
    /// Each distinct outline is spelled out as a shape only once.
    private var shapes: [UInt64: Shape] = [:]
    /// Roughly how many entries have been added since bounds were last enforced, and how many may be.
    private var growth: Int = 0
    private var allowedGrowth: Int = ProfileBuilder.leastGrowth

    private static let leastGrowth: Int = 20_000
    /// The stores allow 100 characters.
    private static let longestProductID: Int = 200

    package init() {}

    package consuming func finish() -> Profile { Profile(merging: [profile]) }

    package mutating func add(_ record: ExaminedRecord) {
        let key = record.cellKey
        let place = profile.cells.index(forKey: key) ?? insertCell(for: key)
        var cell = Cell()
        swap(&cell, &profile.cells.values[place])
        let before = cell.entryCount
        add(record, isBelievable: key.isBelievable, to: &cell)
        growth += cell.entryCount - before + record.remarks.count
        swap(&cell, &profile.cells.values[place])

        guard growth > allowedGrowth else { return }
        profile.enforceBounds()
        if shapes.count > Bound.shapes.limit { shapes = [:] }
        growth = 0
        allowedGrowth = max(Self.leastGrowth, profile.cells.values.reduce(0) { $0 + $1.entryCount })
    }

    private mutating func insertCell(for key: CellKey) -> [CellKey: Cell].Index {
        growth += 10
        profile.cells[key] = Cell()
        return profile.cells.index(forKey: key) ?? profile.cells.startIndex
    }

    private mutating func add(_ record: ExaminedRecord, isBelievable: Bool, to cell: inout Cell) {
        cell.verdicts[record.reading.verdict, default: 0] += 1
        cell.largestRecord = max(cell.largestRecord, record.record.size)
        for remark in record.remarks where remark.counts {
            var example = record.locator
            example.note = remark.note
            cell.issues[remark.issue, default: IssueTally()].add(example, detail: remark.detail)
        }
        guard let receipt = record.reading.receipt else { return }
        cell.versions[receipt.classification.version.id, default: 0] += 1
        guard isBelievable else { return }

        var seen = Sightings()
        for document in receipt.believableDocuments { collect(document, into: &seen) }
        for contract in record.contracts {
            seen.traits.insert(
                Trait(topic: .contract, family: contract.family.name, path: "", value: contract.consumer))
        }
        for shape in seen.shapes { cell.shapes[shape, default: Tally()].add(record.locator) }
        for trait in seen.traits { cell.traits[trait, default: Tally()].add(record.locator) }
        for signing in seen.signers { cell.signers[signing, default: Tally()].add(record.locator) }
        for (id, tally) in seen.products {
            cell.products[id] =
                cell.products[id, default: ProductTally()] + tally + ProductTally(example: record.locator)
        }
    }

    /// What one record shows, each thing once.
    private struct Sightings {
        var shapes: Set<Shape> = []
        var traits: Set<Trait> = []
        var signers: Set<Signing> = []
        var products: [String: ProductTally] = [:]
    }

    private mutating func collect(_ document: Receipt, into seen: inout Sightings) {
        let (classification, family) = (document.classification, document.family)
        let familyHash = UInt64(UInt(bitPattern: ObjectIdentifier(family)))
        for outline in classification.outlines {
            let shape = shapes[outline.hash ^ familyHash] ?? Shape(outline, of: classification)
            shapes[outline.hash ^ familyHash] = shape
            seen.shapes.insert(shape)
        }
        for encoding in document.encodings {
            seen.traits.insert(Trait(topic: .encoding, family: family.name, path: "", value: encoding.rawValue))
        }
        for (path, order) in document.listOrders {
            seen.traits.insert(Trait(topic: .order, family: family.name, path: path, value: order.rawValue))
        }
        if let leaf = document.signature.chain?.leaf, let digest = document.signature.digest {
            let signer = Report.Signer(
                fingerprint: leaf.fingerprint, name: leaf.name, expires: leaf.notAfter.day, digest: digest.rawValue)
            seen.signers.insert(Signing(family: family.name, signer: signer))
        }
        Self.collectProducts(of: classification, into: &seen.products)
    }

    private static func collectProducts(of classification: Classification, into products: inout [String: ProductTally])
    {
        for purchase in classification.entities(.purchase) {
            guard let id = purchase.text(.productID)?.shortened(to: longestProductID) else { continue }
            var tally = products[id] ?? ProductTally()
            tally.purchases = 1
            tally.latestPurchase = later(tally.latestPurchase, purchase.time(.purchaseDate)?.day)
            tally.latestExpiry = later(tally.latestExpiry, purchase.time(.expiresDate)?.day)
            products[id] = tally
        }
        for renewal in classification.entities(.renewal) where renewal.text(.autoRenews) != "false" {
            guard let id = renewal.text(.autoRenewProductID)?.shortened(to: longestProductID) else { continue }
            products[id, default: ProductTally()].renewals = 1
        }
    }
}

extension Cell {
    fileprivate var entryCount: Int { shapes.count + signers.count + products.count + issues.count }
}

extension Receipt {
    /// This document and those inside it, less whatever is forged or lies inside a forgery.
    package var believableDocuments: [Receipt] {
        guard signature.state.isBelievable else { return [] }
        return nested.isEmpty ? [self] : [self] + nested.flatMap(\.receipt.believableDocuments)
    }

    /// The order of each of the document's own lists of purchases that has one.
    package var listOrders: [(path: String, order: ListOrder)] {
        classification.purchaseLists.compactMap { field, entities in
            guard entities.count > 1 else { return nil }
            let order = ListOrder(of: entities.compactMap { classification.entity(at: $0).time(.purchaseDate) })
            return order.map { (family.fields[field].path, $0) }
        }
    }
}
