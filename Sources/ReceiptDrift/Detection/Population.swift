import ReceiptFindings
import ReceiptFormats
import ReceiptProfile
import ReceiptSchemas
import ReceiptTrust

/// Things of one sort that can be compared from day to day.
struct Population: Hashable {
    enum Topic: Hashable {
        /// The objects at a path.
        case objects(family: String, path: String)
        case order(family: String, path: String)
        case signer(family: String)
        case digest(family: String)
        /// Whether the believable records of a family that can be signed have a valid signature.
        case verification(family: String)
        /// Whether records have an unusual encoding.
        case encoding(Receipt.Encoding, family: String)
        /// Whether the records of a family are a library's or a database's copies.
        case copies(family: String)
        case families
        case environments
        case length(family: String, path: String)
        case events(family: String)
        /// Whether records break a loose rule.
        case looseRule(id: String, family: String)
        /// Whether records have a kind of fault.
        case fault(Fault)
        /// The records that deviate from their schema at a path.
        case deviation(family: String, path: String)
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

    var environment: StoreEnvironment { isSandbox ? .sandbox : .production }
}

/// The members of a population that agree in their label, and in the circumstances that decide what is usual for them.
struct Subgroup {
    /// What sets the members apart. Each topic has one sort of label.
    enum Label: Hashable {
        case shape(Shape)
        case order(ListOrder)
        case signer(fingerprint: String)
        case digest(Digest)
        case family(String)
        case environment(StoreEnvironment)
        case deviation(Deviation.Kind)
        case length(atMost: Int)
        case event(Event)
        /// For a topic that is a question.
        case answer(Bool)
    }

    let label: Label
    var app: String?
    let recordFamily: String?
    var stratum: String?
    var purchaseKind: CellKey.PurchaseKind?
    var isSigned: Bool = false

    var event: Event? { if case .event(let event) = label { event } else { nil } }
    var shape: Shape? { if case .shape(let shape) = label { shape } else { nil } }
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
