import ReceiptWire

extension Finding {
    /// Whose doing something probably is.
    package enum Side: String, Sendable, JSONConvertible {
        case store
        /// The team's app, server, export or configuration.
        case team = "yours"
        /// Whoever handed the records in, such as a forger.
        case sender
        case unknown
    }

    package var side: Side {
        switch evidence.origin {
        case .segment where subject.kind.usualSide != .sender: return .team
        case .store where subject.kind.usualSide == .unknown: return .store
        default: break
        }
        // Without earlier days to compare with, a valid signature is the only sign that the store wrote it.
        let isFromStore = subject.kind.usualSide == .unknown && evidence.isSigned && evidence.before == nil
        return isFromStore && evidence.segments.count <= 1 ? .store : subject.kind.usualSide
    }
}

extension Finding.Kind {
    /// Where the counts say nothing else.
    fileprivate var usualSide: Finding.Side {
        switch self {
        case .unknownField, .missingField, .typeChanged, .unknownValue, .formatChanged, .duplicateKey, .unrecognized,
            .ruleBroken, .contractBroken, .expectationUnmet, .fieldAppeared, .fieldVanished, .valueAppeared,
            .wentSilent, .orderChanged, .rateChanged, .amountChanged, .lengthChanged, .volumeChanged, .gap,
            .deliveryLate, .overflow:
            .unknown
        case .signerChanged, .signerExpiring:
            .store
        case .invalidSignature, .untrustedSignature, .foreignApp, .replayed:
            .sender
        case .unreadable, .repaired, .rewritten, .unreadableTime, .deliveryRepeated, .untestedFamily, .untestedField,
            .untestedAbsence, .untestedSpelling, .untestedValue, .untestedOrder, .outdatedFixture, .lowCoverage,
            .boughtButUnknown, .notOnServer, .removedButRenewing, .notInStore, .notOnSale, .retiredButOnSale,
            .typeDiffers, .periodDiffers, .groupDiffers, .groupSplit, .levelDiffers, .familySharingDiffers,
            .priceDiffers, .territoryDiffers, .incompleteProduct, .duplicateProduct, .malformedID, .staleCatalog,
            .productChanged, .priceScheduled, .noLegacyPlan:
            .team
        }
    }
}
