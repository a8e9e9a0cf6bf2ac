import ReceiptWire

extension Option {
    fileprivate static let count: Option = Option("count", .text("N"), help: "How many records (default 1)")
    static let product: Option = Option(
        "product", .text("ID"), help: "What was bought (default each in turn)")
    static let set: Option = Option(
        "set", .text("PATH=VALUE"), repeatable: true,
        help: "Set a field; PATH:=JSON forces a type, and PATH alone invents a value")
    static let unset: Option = Option("unset", .text("PATH"), repeatable: true, help: "Leave a field out")
    static let finding: Option = Option(
        "finding", .text("ID"), help: "Mint the shape of this finding, from dumps, profiles or the history")
    static let decoded: Option = Option("decoded", help: "Print the payloads as plain JSON, unsigned")
}

extension Command {
    static let mint: Command = Command(
        name: "mint", operands: "FAMILY[@VERSION] | --finding ID [PATH…]", operandCount: 0...Int.max,
        summary: "Print test receipts, one a line, signed under a test root",
        examples: [
            ("receiptwatch mint root --output test-root", "First make the root"),
            ("receiptwatch mint apple.transaction --root test-root --count 10", "Ten signed transactions"),
            ("receiptwatch mint apple.app-receipt --root test-root --unset 'in_app[].1711'", "The odd case"),
            ("receiptwatch mint --finding 7d3fcd08 --history history.db --root test-root", "What production did"),
            ("receiptwatch mint scenario upgrade.yml --root test-root --output fixtures", "A customer's story"),
        ],
        ownOptions: [.count, .product, .set, .unset, .finding, .decoded, .output] + Option.scenarioDefaults + [
            .against, .history, .contract,
        ] + Option.reading,
        commonOptions: [.product, .set, .decoded]
    ) { settings in
        let schemas = try settings.schemaSet()
        let request = try MintRequest(settings, schemas: schemas)
        let writer = try DraftWriter(settings, schemas: schemas)
        let file = try OutputFile(settings.typedOutput)
        for number in 0..<(try settings.count(.count, in: 1...100_000_000) ?? 1) {
            let editor = try request.edited(number)
            if number == 0 { try request.check(editor, mint: writer.mint) }
            try file.write(Array(try writer.lines(of: [editor.draft]).utf8))
        }
        try file.finish()
        return .clean
    }
}
