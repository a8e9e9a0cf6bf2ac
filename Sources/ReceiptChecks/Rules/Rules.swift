/// Every rule.
package enum Rules {
    /// Of the rules that one fault breaks, only the first is reported. So those that come closest to a cause are first:
    /// a date's own twins, then one purchase, then what surrounds it. A `RuleSet` has room for 128.
    static let all: [any Rule.Type] = firm + loose

    private static let firm: [any Rule.Type] = [
        DateTwinMissing.self, DateTwinsDiffer.self, PacificTwinDiffers.self, ExpiryBeforePurchase.self,
        PurchaseAfterSigning.self, ExpiryWithoutSubscription.self, SubscriptionWithoutExpiry.self,
        WebOrderIDMismatch.self, SubscriptionGroupMismatch.self, ConsumableWithOriginal.self, RenewalOfItself.self,
        RevocationIncomplete.self, NegativePrice.self, PriceWithoutCurrency.self, CurrencyWithoutPrice.self,
        StorefrontMismatch.self, OfferIDWithoutOffer.self, TrialAndIntroductory.self, QuantityBelowOne.self,
        QuantityTooHigh.self, SubscriptionWithoutStart.self, StateContextMismatch.self,
        NotificationWithoutOneEvent.self, BundleIDsDiffer.self, EnvironmentsDiffer.self,
        AppIDContradictsEnvironment.self, ReceiptCreatedAfterRequest.self, DuplicateTransactionID.self,
        DuplicateWebOrderID.self, OriginalDatesDiffer.self, PeriodsOverlap.self, TransactionConflict.self,
        ResponseDiffersFromReceipt.self, RenewalWithoutTransaction.self, CancelledButRenewing.self,
        RenewalInfoOfAnother.self, RenewalInfoMismatch.self, StatusEntryDiffers.self, RenewalProductDiffers.self,
        RenewalDateDiffers.self, ActiveButExpired.self, ExpiredButRunning.self, ExpiredWithoutIntent.self,
        RenewalThatRenewsNothing.self, ResubscriptionContradicted.self, AutoRenewalContradicted.self,
        PlanChangeContradicted.self, ExpiryContradicted.self, PriceConsentContradicted.self,
        RefundThatRevokesNothing.self, ReversedRefundStillRevoked.self, RequestAfterRefund.self,
        OneTimeChargeOfSubscription.self, TestWithTransaction.self,
    ]

    private static let loose: [any Rule.Type] = [
        OriginalPurchaseLater.self, PurchaseAheadOfSigning.self, OriginalIDAboveID.self, RevocationOutOfTime.self,
        ExpiryOffTheClock.self, FirstTransactionMissing.self, SignedAfterEnvelope.self,
        StartBeforeOriginalPurchase.self, InitialBuyContradicted.self, ExpirationIntentDiffers.self,
        BillingFailureContradicted.self, RevocationOfOwnPurchase.self, RequestForOtherProduct.self,
        PlayExpiryBeforeStart.self, PurchaseWithoutOrderID.self, LatestOrderDiffers.self,
    ]

    package static let infos: [RuleInfo] = all.map { $0.info }

    /// Nil for one that only another release has, which a stored profile may name.
    package static func info(_ id: String) -> RuleInfo? { infos.first { $0.id == id } }

    /// The rules that check one kind of subject, each with the set of itself alone.
    static func picked<Checked>(by pick: (any Rule.Type) -> Checked?) -> [(RuleSet, Checked)] {
        all.enumerated().compactMap { number, rule in pick(rule).map { (RuleSet(number: number), $0) } }
    }
}
