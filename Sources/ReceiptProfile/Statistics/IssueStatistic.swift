import ReceiptChecks
import ReceiptWire

/// An issue, with what else the records that are counted under it agree in.
package struct IssueKey: Hashable, Sendable {
    package let issue: Issue
    /// Whether it was found in a document with a valid signature, which only the store can have written.
    package var isSigned: Bool = false
    /// The consumers whose contracts it breaks, in order.
    package var consumers: [String] = []

    package init(issue: Issue, isSigned: Bool = false, consumers: [String] = []) {
        self.issue = issue
        self.isSigned = isSigned
        self.consumers = consumers
    }
}

/// The records that have one issue.
package struct IssueTally: Equatable, Sendable {
    package var count: Int = 0
    package var customers: Customers = Customers()
    /// How the records divide by `--by`.
    package var segments: [String: Int] = [:]
    /// The first few, in order.
    package var examples: [Locator] = []
    /// How the records divide by a further fact: the type of an unknown field, the length of a cut.
    package var details: [Issue.Detail: Int] = [:]
    /// The first few by name of the products that the records hold.
    package private(set) var products: [String] = []

    /// One more than a report names, so that it can tell whether there are others.
    package static let mostProducts: Int = 6

    package init() {}

    package mutating func add(products more: [String]) {
        let isFull = products.count == Self.mostProducts
        let new = more.filter { name in !products.contains(name) && !(isFull && name > products[products.count - 1]) }
        if !new.isEmpty { products = Array(Set(products + new).sorted().prefix(Self.mostProducts)) }
    }

    mutating func add(_ found: RecordIssue, of record: ProfiledRecord) {
        count += 1
        customers.add(record.customer)
        if let segment = record.row.segment { segments[segment, default: 0] += 1 }
        if let detail = found.detail { details[detail, default: 0] += 1 }
        for document in record.documents {
            add(products: document.classification.purchases.compactMap(document.classification.productName))
        }
        var locator = record.row.locator
        locator.note = found.note
        guard examples.count < [Locator].exampleCount || examples.last.map({ locator < $0 }) == true else { return }
        examples = (examples + [locator]).firstExamples
    }

    package static func + (left: IssueTally, right: IssueTally) -> IssueTally {
        var sum = left
        sum.count += right.count
        sum.customers.formUnion(right.customers)
        sum.segments.merge(right.segments, uniquingKeysWith: +)
        sum.examples = (left.examples + right.examples).firstExamples
        sum.details.merge(right.details, uniquingKeysWith: +)
        sum.add(products: right.products)
        return sum
    }
}

extension [Issue.Detail: Int] {
    /// The most frequent first, in an order that never varies.
    package var ranked: [(key: Issue.Detail, value: Int)] {
        sorted { $0.value == $1.value ? $0.key.text < $1.key.text : $0.value > $1.value }
    }
}

extension Bound {
    package static let issues: Bound = Bound(name: "issues", limit: 1000, members: "unknown fields and values")
}

/// How many records have each issue.
struct IssueStatistic: RecordStatistic {
    private static let mostDetails: Int = 256

    let storedName: String = "issues"
    let isAboutContents: Bool = true
    let bounds: [Bound] = [.issues]

    func collect(_ record: ProfiledRecord, into cell: inout Cell) -> Int {
        for found in record.checked.issues where found.isCounted {
            let key = IssueKey(issue: found.issue, isSigned: found.isSigned, consumers: found.consumers)
            cell.issues[key, default: IssueTally()].add(found, of: record)
        }
        return record.checked.issues.count
    }

    func merge(_ other: Cell, into cell: inout Cell) { cell.issues.merge(other.issues, uniquingKeysWith: +) }

    func entryCount(in cell: Cell) -> Int { cell.issues.values.reduce(0) { $0 + 1 + $1.segments.count } }

    func enforceBound(in scope: inout Profile) {
        // An unsigned record may have signed documents inside it.
        for isSigned in [true, false] {
            scope.prune(
                \.issues, to: .issues,
                rank: { $0.issue.isOpenEnded && $0.isSigned == isSigned ? $0.issue.text.hash : nil }, weight: \.count)
        }
        for index in scope.cells.indices {
            for (key, tally) in scope.cells.values[index].issues where tally.details.count > Self.mostDetails {
                let ranks = tally.details.keys.map { StableHash.of($0.text) }
                guard let highest = Profile.highestKept(of: ranks, limit: Self.mostDetails) else { continue }
                scope.cells.values[index].issues[key]?.details = tally.details.filter {
                    StableHash.of($0.key.text) <= highest
                }
            }
        }
    }

    func stored(from cell: Cell, by writer: ProfileWriter) -> JSON? {
        writer.list(cell.issues) { key, tally in
            let text = key.issue.text
            var object = JSON(omittingNil: [
                "kind": text.kind, "family": text.family,
                "path": text.path.map { writer.schemas.storedPath(for: $0, in: text.family) }, "value": text.value,
                "signed": key.isSigned ? true : nil, "consumers": key.consumers.nonEmpty, "count": tally.count,
                "details": writer.counts(tally.details, named: \.text), "examples": tally.examples,
                "segments": writer.counts(tally.segments, named: \.self), "products": tally.products.nonEmpty,
            ])
            tally.customers.store(in: &object)
            return object
        }
    }

    func read(from stored: StoredCell, into cell: inout Cell) throws(ProfileDamage) {
        for item in stored.object.list(storedName) {
            let family = item["family"]
            let path = item["path"].map { stored.schemas.path(forStored: $0, in: family) }
            let issue = try item.parsed("kind") {
                Issue(Issue.Text(kind: $0, family: family, path: path, value: item["value"]))
            }
            var tally = IssueTally()
            tally.count = try item.count("count")
            tally.customers = try Customers(stored: item, records: tally.count)
            tally.segments = try item.counts("segments") { $0 }
            if let segment = stored.segment { tally.segments[segment] = tally.count }
            tally.details = try item.counts("details") { Issue.Detail($0, of: issue) }
            tally.examples = item.list("examples").compactMap { Locator($0.value.json) }
            tally.add(products: item.list("products").map(\.value.text))
            let consumers = item.list("consumers").map(\.value.text)
            cell.issues[IssueKey(issue: issue, isSigned: item.isTrue("signed"), consumers: consumers)] = tally
        }
    }
}
