import ReceiptFormats
import ReceiptSchemas
import ReceiptWire

/// What a rule says of all the dates or purchases of a document.
struct Outcomes {
    private(set) var isKeptByAny: Bool = false
    private(set) var breaches: [[FieldReference]]?

    @inline(__always)
    fileprivate mutating func add(_ outcome: Outcome) {
        switch outcome {
        case .notApplicable: break
        case .kept: isKeptByAny = true
        case .broken(let fields): addBreach(fields)
        }
    }

    @inline(never)
    private mutating func addBreach(_ fields: [FieldReference]) {
        if breaches == nil { breaches = [fields] } else { breaches?.append(fields) }
    }
}

// These loops are requirements of their protocols, so that the compiler writes one for each rule, with the rule inside it.

extension TwinsRule {
    static func check(each dates: View<Classification.Twins>, in document: Receipt) -> Outcomes {
        var outcomes = Outcomes()
        for place in 0..<dates.count { outcomes.add(check(SpelledDate(document: document, twins: dates[place]))) }
        return outcomes
    }
}

extension PurchaseRule {
    static func check(each purchases: View<Purchase>, upToFirstBreach: Bool) -> Outcomes {
        var outcomes = Outcomes()
        for place in 0..<purchases.count {
            outcomes.add(check(purchases[place]))
            if upToFirstBreach, outcomes.breaches != nil { break }
        }
        return outcomes
    }
}
