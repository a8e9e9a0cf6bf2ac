extension Command {
    static let reconcile: Command = Command(
        name: "reconcile", operands: "PATH…", operandCount: 1...Int.max,
        summary: "Find who paid and got nothing, and how much: records against each other and against your ledger",
        examples: [
            (
                "receiptwatch reconcile export/ --ledger purchases.csv --affected affected.jsonl",
                "Against the ledger, with the list to act on"
            ),
            (
                "receiptwatch reconcile export/ --time-column received_at --user-column user_id",
                "Replays, repeats and the order of notifications"
            ),
            ("psql --csv -c 'TABLE purchases' | receiptwatch reconcile export/ --ledger -", "Straight from a table"),
        ],
        ownOptions: Option.ofReconciling + [.affected] + ReportOutput.options + [.maxAge] + Option.reading,
        commonOptions: Option.mainColumns + [.ledgerColumn, .ledgerTime]
    ) { settings in
        guard settings[.affected] != "-" || ![nil, "-"].contains(settings[.output]) else {
            throw Failure("--affected - needs --output FILE, so that the ids do not get into the report")
        }
        var analysis = try settings.analysis()
        var request = try settings.reconcileRequest(on: settings.operands)
        let output = try ReportOutput(settings, for: &analysis)
        try settings.addAffectedFile(to: &request)
        return try output.deliver(analysis.report(for: request))
    }
}
