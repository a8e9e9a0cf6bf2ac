import Foundation
import ReceiptConfig
import ReceiptFindings
import ReceiptWire

/// The flags of one run, laid over the configuration file.
struct Settings {
    let operands: [String]
    let configuration: Configuration?
    private(set) var now: Instant
    private var values: [String: [Setting]] = [:]

    init(command: Command, flags: [String: [String]], operands: [String], clock: Instant) throws(Failure) {
        let isThere = FileManager.default.fileExists(atPath: Configuration.defaultPath)
        let path = flags[Option.config.name]?.first ?? (isThere ? Configuration.defaultPath : nil)
        let configuration = try path.map { path throws(Failure) in try Configuration(path: path, commands: Command.all)
        }
        if let mistake = configuration?.mistake, command.words != Command.run.words { throw mistake }
        try self.init(command: command, flags: flags, operands: operands, configuration: configuration, clock: clock)
        self = try describingOperandsAsTheirSource(for: command, flags: Set(flags.keys))
    }

    init(command: Command, flags: [String: [String]], operands: [String], configuration: Configuration?, clock: Instant)
        throws(Failure)
    {
        self.operands = operands
        self.configuration = configuration
        now = clock
        for option in command.options {
            let given = flags[option.name]?.map { Setting(text: $0, origin: option.flag) }
            values[option.name] = given ?? configuration?.settings(for: option, of: command)
            if let choices = option.choices, let setting = values[option.name]?.first, !choices.contains(setting.text) {
                throw setting.rejected(expecting: choices.listed("or"))
            }
        }
        now = try time(.now) ?? clock
    }

    subscript(option: Option) -> String? { values[option.name]?.first?.text }

    func all(_ option: Option) -> [String] { values[option.name]?.map(\.text) ?? [] }

    /// A copy in which only flags set `options`, for where their keys were meant for some other job.
    func ignoringConfiguration(of options: [Option]) -> Settings {
        var copy = self
        for option in options { copy.values[option.name]?.removeAll { $0.origin != option.flag } }
        return copy
    }

    /// A copy in which one item of a list in the configuration, such as a source, sets `options`.
    func overridden(by item: Tree, in options: [Option]) throws(TreeError) -> Settings {
        var copy = self
        for option in options {
            guard let own = configuration?.settings(for: option, in: item) else { continue }
            guard own.count == 1 || option.isRepeatable else { throw item.error("'\(option.name)' takes one value") }
            guard option.choices?.contains(own[0].text) ?? true else {
                throw item.error("\(option.name): expected \((option.choices ?? []).listed("or"))")
            }
            copy.values[option.name] = own
        }
        return copy
    }

    func parsed<Parsed>(_ option: Option, expecting expected: String, _ parse: (String) -> Parsed?) throws(Failure)
        -> Parsed?
    {
        try allParsed(option, expecting: expected, parse).first
    }

    func allParsed<Parsed>(_ option: Option, expecting expected: String, _ parse: (String) -> Parsed?) throws(Failure)
        -> [Parsed]
    {
        try (values[option.name] ?? []).map { setting throws(Failure) in
            guard let value = parse(setting.text) else { throw setting.rejected(expecting: expected) }
            return value
        }
    }

    func isOn(_ option: Option) throws(Failure) -> Bool {
        let words = ["true": true, "yes": true, "on": true, "false": false, "no": false, "off": false]
        return try parsed(option, expecting: "true or false") { words[$0.lowercased()] } ?? false
    }

    func day(_ option: Option) throws(Failure) -> Day? {
        try parsed(option, expecting: "a date such as 2026-11-20", Day.init)
    }

    func time(_ option: Option) throws(Failure) -> Instant? {
        try parsed(option, expecting: "a date such as 2026-11-20", Instant.init(written:))
    }

    func count(_ option: Option, in range: ClosedRange<Int>) throws(Failure) -> Int? {
        try parsed(option, expecting: "a number from \(range.lowerBound) to \(range.upperBound)") { text in
            Int(text).flatMap { range.contains($0) ? $0 : nil }
        }
    }

    /// Where a file belongs that no flag names.
    func pathBesideConfiguration(_ file: String) -> String { configuration?.resolved(file) ?? file }

    /// Nil for `--fail-on never`.
    var threshold: Severity? { Severity(rawValue: self[.failOn] ?? Severity.warning.rawValue) }
}
