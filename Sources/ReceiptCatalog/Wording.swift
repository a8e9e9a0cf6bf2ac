import ReceiptWire

extension Set<String> {
    /// "DEU, FRA and 168 more". It is part of the ids of findings on offers, so it cannot follow `inBrief`.
    var firstFive: String { (sorted().prefix(5) + (count > 5 ? ["\(count - 5) more"] : [])).listed("and") }
}

extension Bool {
    var onOrOff: String { self ? "on" : "off" }
}
