import ReceiptFindings
import ReceiptFormats
import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// The distinct issues of one record.
struct Remarks {
    private(set) var all: [ExaminedRecord.Remark] = []
    private var places: [Finding.Subject: Int] = [:]

    /// The value of the `overflow` finding of a record with more deviations than can be listed.
    static let deviationsInOneRecord: String = "deviations"

    mutating func add(
        _ subject: Finding.Subject, isSigned: Bool = false, detail: String? = nil, note: String? = nil,
        counts: Bool = true
    ) {
        let remark = ExaminedRecord.Remark(
            issue: Issue(subject: subject, isSigned: isSigned), detail: detail, note: note, counts: counts)
        if let place = places[subject] {
            if counts, !all[place].counts { all[place] = remark }
        } else {
            places[subject] = all.count
            all.append(remark)
        }
    }

    mutating func add(for reading: Reading, size: Int, foreignApp: String?) {
        switch reading.outcome {
        case .empty:
            break
        case .unreadable(let failure):
            let subject = Finding.Subject(.unreadable, value: failure.cause.rawValue)
            add(subject, detail: failure.cause == .cutOff ? String(size) : nil, note: failure.place)
        case .unrecognized(let value, let signature):
            add(signature, of: nil, counts: true)
            add(
                Finding.Subject(.unrecognized, value: value.keySummary), isSigned: signature.state == .valid,
                counts: signature.state.isBelievable)
        case .receipt(let receipt):
            if let foreignApp { add(Finding.Subject(.foreignApp), detail: foreignApp.shortened(to: 200)) }
            add(receipt, counts: foreignApp == nil)
            for repair in reading.repairs { add(Finding.Subject(.repaired, value: repair.rawValue)) }
        }
    }

    /// Adds the breaches of a contract, and returns whether any of the documents is of its family.
    mutating func check(_ contract: Contract, in documents: [Receipt]) -> Bool {
        let bound = documents.filter { $0.family === contract.family }
        for document in bound {
            let disorders = document.classification.listOrders.map {
                (path: contract.family.fields[$0.field].path, order: $0.order)
            }.filter { contract.orders[$0.path] ?? $0.order != $0.order }
            let breaches =
                contract.breaches(in: document.classification.root).map { ($0.path, $0.value, Finding.Kind($0.kind)) }
                + disorders.map { ($0.path, $0.order.rawValue, .orderChanged) }
            for (path, value, kind) in breaches {
                let subject = Finding.Subject(.contractBroken, family: contract.family.name, path: path, value: value)
                add(subject, isSigned: document.signature.state == .valid, detail: kind.rawValue)
                guard let place = places[subject] else { continue }
                all[place].issue.consumers = Set(all[place].issue.consumers + [contract.consumer]).sorted()
            }
        }
        return !bound.isEmpty
    }

    private mutating func add(_ document: Receipt, counts outerCounts: Bool) {
        let family = document.family.name
        add(document.signature, of: family, counts: outerCounts)
        let counts = outerCounts && document.signature.state.isBelievable
        for deviation in document.deviations.listed {
            let subject = Finding.Subject(
                Finding.Kind(deviation.kind), family: family, path: deviation.path, value: deviation.value)
            add(subject, isSigned: document.signature.state == .valid, detail: deviation.detail, counts: counts)
        }
        if document.deviations.isOverflowing {
            add(Finding.Subject(.overflow, value: Self.deviationsInOneRecord), counts: counts)
        }
        for (_, inner) in document.nested { add(inner, counts: counts) }
    }

    private mutating func add(_ signature: Signature, of family: String?, counts: Bool) {
        guard let fault = signature.fault, !signature.state.isBelievable else { return }
        let kind: Finding.Kind = signature.state == .invalid ? .invalidSignature : .untrustedSignature
        add(Finding.Subject(kind, family: family), detail: fault.rawValue, note: fault.description, counts: counts)
    }
}

extension Finding.Kind {
    init(_ kind: Deviation.Kind) {
        switch kind {
        case .unknownField: self = .unknownField
        case .missingField: self = .missingField
        case .typeChanged: self = .typeChanged
        case .unknownValue: self = .unknownValue
        case .formatChanged: self = .formatChanged
        case .duplicateKey: self = .duplicateKey
        case .unreadable: self = .unreadable
        }
    }
}
