import ReceiptWire

/// A command, declared once with its flags and its help.
struct Command: Sendable {
    /// One word, or a group and a word.
    let name: String
    let operands: String
    let operandCount: ClosedRange<Int>
    let summary: String
    let examples: [(command: String, purpose: String)]
    let ownOptions: [Option]
    /// Those that `--help` lists first, beside the ones in the examples.
    var commonOptions: [Option] = []
    let perform: @Sendable (Settings) throws -> ExitStatus

    var words: [String] { name.split(separator: " ").map(String.init) }
    var usage: String {
        ["receiptwatch", name, operands.nonEmpty, "[FLAGS]"].compactMap(\.self).joined(separator: " ")
    }
    var options: [Option] { ownOptions + [.config] }

    /// By the job that they do, as `--help` lists them.
    static let groups: [(title: String, commands: [Command])] = [
        ("Watch every night", [.initialize, .run, .explain, .accept]),
        ("Check a dump of receipts", [.scan, .drift, .reconcile, .inspect, .normalize]),
        ("Check the product catalog", [.catalogCheck, .catalogShow, .catalogPull]),
        ("Keep profiles and the history", [.merge, .historyList, .historyPrune]),
        ("Test a billing server", [.mintRoot, .mintScenario, .mint, .fixtures, .serve]),
        (
            "Look up or add a format",
            [.schemaList, .schemaShow, .schemaDiff, .schemaLearn, .schemaImport, .rulesList, .rulesShow]
        ),
        ("Set up a shell", [.completions]),
    ]

    static let all: [Command] = groups.flatMap(\.commands)
}
