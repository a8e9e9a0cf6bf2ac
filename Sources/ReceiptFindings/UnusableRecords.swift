import ReceiptProfile
import ReceiptWire

/// The numbers of records whose purchases cannot be known, which the catalog check and `reconcile` both leave out.
package struct UnusableRecords: Sendable {
    package private(set) var badlySigned: Int = 0
    package private(set) var unreadable: Int = 0
    package private(set) var unrecognized: Int = 0

    package init() {}

    /// Counts a cell whose records are not believable.
    package mutating func add(_ cell: Cell, under key: CellKey) {
        if key.family != nil { badlySigned += cell.records }
        unreadable += cell.verdicts[.unreadable] ?? 0
        unrecognized += cell.verdicts[.unrecognized] ?? 0
    }

    /// Such as "3 records that cannot be read", for each sort that there is.
    package var phrases: [String] {
        let counts = [
            (badlySigned, "with an invalid or untrusted signature"), (unreadable, "that cannot be read"),
            (unrecognized, "of no known family"),
        ]
        return counts.filter { $0.0 > 0 }.map { "\($0.counting("record")) \($1)" }
    }

    /// Some forgery is routine, but a majority is a mistake in the setup. Unrecognized records may be any number,
    /// since other providers share the table. `noun` is what the message calls the records.
    package func problem(besideBelievable believable: Int, calling noun: String) -> String? {
        guard badlySigned + unreadable > believable else { return nil }
        return badlySigned >= unreadable
            ? "most \(noun) are not validly signed; is --trust missing?" : "most records cannot be read; scan says why"
    }
}
