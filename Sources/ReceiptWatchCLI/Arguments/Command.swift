/// A command, declared once with its flags and its help.
struct Command: Sendable {
    /// One word, or a group and a word.
    let name: String
    let operands: String
    let operandCount: ClosedRange<Int>
    let summary: String
    let examples: [(command: String, purpose: String)]
    let ownOptions: [Option]
    let perform: @Sendable (Settings) throws -> ExitStatus

    var words: [String] { name.split(separator: " ").map(String.init) }
    var options: [Option] { ownOptions + [.config] }

    static let all: [Command] = [
        .initialize, .run, .scan, .drift, .reconcile, .inspect, .normalize, .catalogCheck, .catalogShow, .catalogPull,
        .accept,
        .merge, .historyList,
        .historyPrune, .mintRoot, .mintScenario, .mint, .fixtures, .serve, .schemaList, .schemaShow,
        .schemaDiff, .schemaLearn, .schemaImport, .rulesList, .rulesShow, .completions,
    ]
}
