import ReceiptFormats
import ReceiptSchemas
import ReceiptWire

/// Records of one cell that have the same shapes, traits and signers.
struct Crowd {
    private struct Product {
        var tally: ProductTally = ProductTally()
        /// The numbers of the last records that were counted, since one may mention a product many times.
        var lastBuyer: Int = 0
        var lastRenewer: Int = 0
    }

    /// The stores allow 100 characters.
    private static let longestProductID: Int = 200

    var shapes: Set<Shape> = []
    var traits: Set<Trait> = []
    var signers: Set<Signing> = []

    private let verdict: Verdict
    private let version: String?
    private var records: Tally = Tally()
    private var largestRecord: Int = 0
    private var issues: [Issue: IssueTally] = [:]
    private var products: [Product] = []
    private var productPlaces: [String: Int] = [:]
    private var lastProduct: (id: String, place: Int)?

    init(verdict: Verdict, version: String?) {
        self.verdict = verdict
        self.version = version
    }

    /// Returns roughly how many entries that added.
    mutating func add(_ record: ExaminedRecord) -> Int {
        let before = products.count
        records.add(record.locator)
        largestRecord = max(largestRecord, record.record.size)
        for remark in record.remarks where remark.counts {
            var example = record.locator
            example.note = remark.note
            issues[remark.issue, default: IssueTally()].add(example, detail: remark.detail)
        }
        if record.cellKey.isBelievable, case .receipt(let receipt) = record.reading.outcome {
            receipt.forEachBelievableDocument { addProducts(of: $0.classification, in: record) }
        }
        return products.count - before + record.remarks.count
    }

    private mutating func addProducts(of document: Classification, in record: ExaminedRecord) {
        func count(_ place: Int, isRenewal: Bool) {
            if isRenewal { products[place].tally.renewals += 1 } else { products[place].tally.purchases += 1 }
            if products[place].tally.example.map({ record.locator < $0 }) ?? true {
                products[place].tally.example = record.locator
            }
        }
        for purchase in document.purchases {
            guard let id = document.text(.productID, of: purchase.entity) else { continue }
            if let state = document.text(.paymentState, of: purchase.entity), state == "pending" || state == "cancelled"
            {
                continue
            }
            let place = place(ofProduct: document.text(.basePlan, of: purchase.entity).map { id + ":" + $0 } ?? id)
            if exchange(&products[place].lastBuyer, with: records.count) != records.count {
                count(place, isRenewal: false)
            }
            products[place].tally.latestPurchase = later(products[place].tally.latestPurchase, purchase.date?.day)
            products[place].tally.latestExpiry = later(products[place].tally.latestExpiry, purchase.expiry?.day)
        }
        guard document.entityCount > document.purchases.count else { return }
        for renewal in document.entities(.renewal) where document.text(.autoRenews, of: renewal) != "false" {
            guard let place = document.text(.autoRenewProductID, of: renewal).map({ place(ofProduct: $0) }) else {
                continue
            }
            if exchange(&products[place].lastRenewer, with: records.count) != records.count {
                count(place, isRenewal: true)
            }
        }
    }

    private mutating func place(ofProduct id: String) -> Int {
        if let lastProduct, lastProduct.id == id { return lastProduct.place }
        let name = id.shortened(to: Self.longestProductID)
        let place = productPlaces[name] ?? products.count
        if place == products.count {
            productPlaces[name] = place
            products.append(Product())
        }
        lastProduct = (id, place)
        return place
    }

    var cell: Cell {
        var cell = Cell()
        cell.verdicts = [verdict: records.count]
        if let version { cell.versions = [version: records.count] }
        for shape in shapes { cell.shapes[shape] = records }
        for trait in traits { cell.traits[trait] = records }
        for signing in signers { cell.signers[signing] = records }
        cell.products = productPlaces.mapValues { products[$0].tally }
        cell.issues = issues
        cell.largestRecord = largestRecord
        return cell
    }
}
