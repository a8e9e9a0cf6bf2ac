import ReceiptFindings
import ReceiptWire

/// All the checks, and what they have to say once every chain has been through them.
struct Checks {
    private(set) var ledger: LedgerCheck?
    private var records: RecordCheck = RecordCheck()
    private var deliveries: DeliveryCheck = DeliveryCheck()
    private var purchaseCount: Int = 0
    private var productionCount: Int = 0

    init(ledger: LedgerCheck?) { self.ledger = ledger }

    mutating func cases(in chain: Chain) -> [Case] {
        for purchase in chain.payments {
            purchaseCount += 1
            if !purchase.isSandbox { productionCount += 1 }
        }
        return records.cases(in: chain) + deliveries.cases(in: chain) + (ledger?.cases(in: chain) ?? [])
    }

    /// A ledger that hardly ever has the store's id has names of its own for products.
    var ledgerHasOwnProductNames: Bool {
        ledger.map {
            $0.otherProducts.trials >= LedgerCoverage.leastSample && $0.otherProducts.rate > LedgerCoverage.nearlyAll
        } == true
    }

    func judgement(totals: [String: CaseTable.Total]) -> Judgement {
        var judgement = Judgement(findings: totals.values.compactMap(finding), unjudged: gapsInRecords)
        if purchaseCount == 0 {
            judgement.problems.append("no believable record holds a purchase; scan says what the records are")
        }
        guard let ledger else {
            judgement.notChecked.append("the server's ledger: no --ledger was given")
            return judgement
        }
        if let problem = ledger.coverage.problem {
            judgement.problems.append(problem)
            return judgement
        }
        judgement.unjudged += gaps(in: ledger)
        let missing = [LedgerField.productID, .expiresAt, .revokedAt].filter { !ledger.traits.fields.contains($0) }
        judgement.notChecked += missing.map {
            "the ledger's \($0.rawValue): it has no such column; --ledger-column names one"
        }
        return judgement
    }

    private var gapsInRecords: [String] {
        let unacknowledged = records.acknowledgementsUnknown
        let gaps = [
            purchaseCount > 0 && productionCount == 0 ? "the records against each other: all are of the sandbox" : nil,
            records.hasUsers || productionCount == 0 ? nil : "whether purchases were replayed: give --user-column",
            deliveries.withoutArrival == 0
                ? nil : "the order of \(deliveries.withoutArrival.counting("notification")): give --time-column",
            unacknowledged == 0
                ? nil
                : "whether \(unacknowledged.counting("Play purchase")) got acknowledged: no record is from near the deadline",
        ]
        return gaps.compactMap(\.self)
    }

    private func gaps(in ledger: LedgerCheck) -> [String] {
        let counted = LedgerGap.allCases.compactMap { ledger.gapCounts[$0].map($0.sentence) }
        let others = [
            ledgerHasOwnProductNames ? "the ledger's products: hardly any is the store's id" : nil,
            ledger.rowsWithoutRecord == 0
                ? nil
                : "\(ledger.rowsWithoutRecord.counting("row")) of the ledger that no record speaks of, perhaps older than the records",
            ledger.traits.rowsWithoutKey == 0
                ? nil : "\(ledger.traits.rowsWithoutKey.counting("row")) of the ledger without a store's key",
        ]
        return ledger.coverage.gaps + counted + others.compactMap(\.self)
    }

    private func finding(from total: CaseTable.Total) -> Finding? {
        let counts = total.counts.sorted { $0.key.rawValue < $1.key.rawValue }
        guard let main = counts.first?.key else { return nil }
        var finding = Finding(
            main.subject, severity: isRoutine(main, count: total.purchases) ? .info : nil, count: total.purchases,
            outOf: purchaseCount, message: counts.map { $0.sentence(count: $1) }.joined(separator: " "),
            firstSeen: total.days.keys.min(), lastSeen: total.days.keys.max(), examples: total.examples)
        finding.customers = total.customers
        finding.amounts = total.amounts
        finding.evidence.affected = total.days
        finding.evidence.products = total.products.sorted()
        if main == .deliveredAgain { finding.notes = deliveries.notesOnRepeats }
        if main == .refundMissing, ledger?.traits.fields.contains(.revokedAt) == false {
            finding.notes = [
                "No column of the ledger tells of refunds. If one does, give --ledger-column revoked_at=NAME."
            ]
        }
        if main == .missingFromLedger, let newest = ledger?.newestRecorded?.day, finding.lastSeen ?? newest > newest {
            finding.notes = ["The ledger has no purchase after \(newest). If it was exported then, give --ledger-time."]
        }
        return finding
    }

    private func isRoutine(_ discrepancy: Discrepancy, count: Int) -> Bool {
        switch discrepancy {
        case .claimedByTwo: true
        case .deliveredAgain: deliveries.areRepeatsRoutine
        case .arrivedAfterNewerState: deliveries.isRoutine(lateCount: count)
        default: false
        }
    }
}
