package enum CSVWriter {
    /// One RFC 4180 row, line break included. No cell of it can become a formula in a spreadsheet.
    package static func row(_ cells: [String]) -> String {
        cells.map(cell).joined(separator: ",") + "\r\n"
    }

    private static func cell(_ text: String) -> String {
        let isFormula = text.utf8.first { !$0.isSpace }.map("=+-@".utf8.contains) == true && Int64(text) == nil
        let safe = (isFormula ? "'" : "") + text.printable
        // Semicolons are quoted too: where that is the list separator, what follows one would start a new cell.
        guard safe.utf8.contains(where: ",;\"".utf8.contains) else { return safe }
        return "\"" + safe.unicodeScalars.map { $0 == "\"" ? "\"\"" : String($0) }.joined() + "\""
    }
}
