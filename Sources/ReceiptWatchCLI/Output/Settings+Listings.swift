import ReceiptWire

extension Option {
    static let listFormat: Option = .format(["text", "json"])
}

extension Settings {
    /// Writes a listing in the format of `--format`.
    func write(lines: [String], orJSON json: JSON) throws -> ExitStatus {
        try OutputFile.write(
            self[.listFormat] == "json" ? json.pretty : lines.asLines, to: self[.output])
        return .clean
    }
}
