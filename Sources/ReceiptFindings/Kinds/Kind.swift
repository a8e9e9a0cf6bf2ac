import ReceiptChecks
import ReceiptWire

extension Finding {
    /// Each kind has a row in `Kind+Table.swift`.
    package enum Kind: CaseIterable, Sendable {
        case unknownField, missingField, typeChanged, unknownValue, formatChanged, duplicateKey, unrecognized
        case unreadable, repaired, invalidSignature, untrustedSignature, foreignApp, unreadableTime, overflow
        case rewritten, ruleBroken, contractBroken
        case expectationUnmet

        case fieldAppeared, fieldVanished, valueAppeared, wentSilent, orderChanged, signerChanged, rateChanged
        case signerExpiring, amountChanged, lengthChanged, volumeChanged, gap, deliveryLate, deliveryRepeated, replayed

        case paidNotRecorded, refundNotRecorded, expiryDiffers, productDiffers, sandboxGranted
        case unacknowledged, idConflict, outOfOrder

        case untestedFamily, untestedField, untestedAbsence, untestedSpelling, untestedValue, untestedOrder
        case outdatedFixture, lowCoverage

        case boughtButUnknown, notOnServer, removedButRenewing, notInStore, notOnSale, retiredButOnSale, typeDiffers
        case periodDiffers, groupDiffers, groupSplit, levelDiffers, familySharingDiffers, priceDiffers
        case offerDiffers, territoryDiffers, incompleteProduct, duplicateProduct, malformedID, staleCatalog
        case productChanged, priceScheduled, noLegacyPlan
    }

    /// Which check finds a kind.
    package enum Category: CaseIterable, Sendable {
        /// Single records show it.
        case record
        case expectation
        /// Only a comparison of days can find it.
        case drift
        case reconcile, fixtures, catalog
    }
}

extension Finding.Kind: JSONConvertible {
    /// All that is known of a kind. `docs/findings.md` and `explain` are written from these.
    package struct Row: Sendable {
        /// It is part of finding ids and of users' files, so it never changes.
        package let id: String
        package let category: Finding.Category
        /// The usual one. What breaks a server that worked yesterday is an error, and what it may survive a warning.
        package let severity: Severity
        /// Among findings of one severity, those that put more money at stake come first. Only the order matters.
        package let stakes: Int
        /// Whose doing it is, where a finding's counts say nothing else.
        let side: Finding.Side
        /// What it means in general. A finding's own message adds the particulars.
        package let meaning: String
        /// The most likely first.
        package let causes: [String]
        /// What its reader should do.
        package let nextStep: String

        init(
            _ id: String, _ category: Finding.Category, _ severity: Severity, stakes: Int = 0, side: Finding.Side,
            meaning: String, causes: [String], nextStep: String
        ) {
            self.id = id
            self.category = category
            self.severity = severity
            self.stakes = stakes
            self.side = side
            self.meaning = meaning
            self.causes = causes
            self.nextStep = nextStep
        }
    }

    package var id: String { row.id }
    package var json: JSON { id.json }
    /// Where the manual explains it.
    package var manualEntry: String { "docs/findings.md#\(id)" }

    package init?(id: String) {
        guard let kind = Self.allCases.first(where: { $0.id == id }) else { return nil }
        self = kind
    }

    package init(_ issue: Issue) {
        switch issue {
        case .deviation(.unknownField, _, _): self = .unknownField
        case .deviation(.missingField, _, _): self = .missingField
        case .deviation(.typeChanged, _, _): self = .typeChanged
        case .deviation(.unknownValue, _, _): self = .unknownValue
        case .deviation(.spellingChanged, _, _), .deviation(.constraintFailed, _, _): self = .formatChanged
        case .deviation(.duplicateKey, _, _): self = .duplicateKey
        case .deviation(.unreadable, _, _), .unreadable: self = .unreadable
        case .tooManyDeviations: self = .overflow
        case .unrecognized: self = .unrecognized
        case .repaired: self = .repaired
        case .rewritten: self = .rewritten
        case .invalidSignature: self = .invalidSignature
        case .untrustedSignature: self = .untrustedSignature
        case .foreignApp: self = .foreignApp
        case .unreadableTime: self = .unreadableTime
        case .ruleBroken: self = .ruleBroken
        case .contractBroken: self = .contractBroken
        }
    }
}
