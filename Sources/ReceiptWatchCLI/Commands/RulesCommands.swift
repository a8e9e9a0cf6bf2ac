import ReceiptChecks
import ReceiptReports
import ReceiptWire

extension Command {
    static let rulesList: Command = Command(
        name: "rules list", operands: "", operandCount: 0...0,
        summary: "List the rules that the fields of a record must keep among themselves",
        examples: [("receiptwatch rules list", "Every rule, and whether it is firm, loose or switched off")],
        ownOptions: [.listFormat, .output, .skipRule]
    ) { settings in
        let skipped = try settings.skippedRules()
        let rows = Rules.infos.map { [$0.id, skipped.contains($0.id) ? "off" : $0.strength.rawValue, $0.statement] }
        return try settings.write(
            lines: TextTable(heading: ["rule", "strength", "what holds"], rows: rows).lines,
            orJSON: ["rules": Rules.infos.map { $0.json(isSkipped: skipped.contains($0.id)) }])
    }

    static let rulesShow: Command = Command(
        name: "rules show", operands: "ID", operandCount: 1...1,
        summary: "Explain one rule, with its source, its tolerance and examples",
        examples: [("receiptwatch rules show expiry-before-purchase", "The rule that a finding names")],
        ownOptions: [.listFormat, .output, .skipRule]
    ) { settings in
        let id = settings.operands[0]
        guard let info = Rules.info(id) else {
            let hint = id.suggestion(among: Rules.infos.map(\.id)).nonEmpty ?? "; see receiptwatch rules list"
            throw Failure("there is no rule '\(id)'" + hint)
        }
        let isSkipped = try settings.skippedRules().contains(id)
        return try settings.write(lines: info.lines(isSkipped: isSkipped), orJSON: info.json(isSkipped: isSkipped))
    }
}

extension RuleInfo {
    fileprivate func lines(isSkipped: Bool) -> [String] {
        let effect =
            strength == .firm
            ? "one breach is a finding" : "breaches are counted, and drift reports a step in their share"
        let rows = [
            ["Strength", "\(strength.rawValue): \(effect)" + (isSkipped ? "; it is switched off" : "")],
            ["Breach", breach], ["Effect", consequence], ["Source", source], ["Tolerance", tolerance],
            ["Families", scope.familiesInWords], ["Environments", scope.environmentsInWords],
            ["Dates", scope.datesInWords],
        ]
        func section(_ title: String, _ examples: [Example]) -> [String] {
            ["", title] + examples.flatMap { ["  # " + $0.summary, "  " + $0.command] }
        }
        return ["\(id): \(statement)", ""] + TextTable(rows: rows).lines + section("Records that keep it:", keptBy)
            + section("Records that break it:", brokenBy) + [
                "", "receiptwatch mint root --output test-root makes the root that these need.",
            ]
    }

    fileprivate func json(isSkipped: Bool) -> JSON {
        func examples(_ examples: [Example]) -> [JSON] {
            examples.map { ["summary": $0.summary, "command": $0.command] }
        }
        return [
            "id": id, "strength": strength.rawValue, "skipped": isSkipped, "statement": statement, "breach": breach,
            "consequence": consequence, "source": source, "tolerance": tolerance, "families": scope.familiesInWords,
            "environments": scope.environmentsInWords, "dates": scope.datesInWords, "kept_by": examples(keptBy),
            "broken_by": examples(brokenBy),
        ]
    }
}
