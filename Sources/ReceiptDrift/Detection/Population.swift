import ReceiptFindings
import ReceiptScan

/// Things of one sort that can be compared from day to day.
struct Population: Hashable {
    enum Topic: Hashable {
        /// The objects at a path. They are told apart by shape; everything else by a label.
        case objects(family: String, path: String)
        case order(family: String, path: String)
        case signer(family: String)
        case digest(family: String)
        /// Whether the believable records of a family that can be signed have a valid signature.
        case verification(family: String)
        /// Whether records have an unusual encoding.
        case encoding(family: String, name: String)
        case families
        case environments
        /// Whether records have a kind of fault.
        case fault(Fault)
        /// The records that a schema's finding is on. The label is the finding's value.
        case deviation(Finding.Kind, family: String, path: String)
    }

    enum Fault: String, CaseIterable {
        case unreadable, unrecognized, empty, stale
        case badSignature = "bad-signature"
        case foreignApp = "foreign-app"
    }

    /// Days by different clocks are never compared.
    let clock: CellKey.Clock?
    /// Records that name no environment, such as error bodies, count as production's.
    var isSandbox: Bool
    let topic: Topic

    var environment: String { isSandbox ? "sandbox" : "production" }
}

/// One kind of member of a population, with the circumstances that decide what is usual for it.
struct Subgroup {
    /// The labels of a population that is a question.
    static let yes: String = "yes"
    static let no: String = "no"

    let shape: Shape?
    let label: String
    let app: String?
    let recordFamily: String?
    let stratum: String?
    let holding: CellKey.Holding?
    let isSigned: Bool
}

/// How often a subgroup was made.
struct Series {
    struct Entry {
        let slot: Int
        let segment: String?
        let tally: Tally
    }

    let subgroup: Subgroup
    let entries: [Entry]
}

extension Population.Fault {
    /// The findings that records with this fault raise one by one.
    var kinds: [Finding.Kind] {
        switch self {
        case .unreadable: [.unreadable]
        case .unrecognized: [.unrecognized]
        case .empty, .stale: []
        case .badSignature: [.invalidSignature, .untrustedSignature]
        case .foreignApp: [.foreignApp]
        }
    }
}
