extension Finding.Kind {
    /// The table of finding kinds. After a change, `make docs` writes `docs/findings.md` again.
    package var row: Row {
        switch self {
        case .unknownField:
            Row(
                "unknown-field", .record, .warning, side: .unknown,
                meaning: "A field is in no known version.",
                nextStep: "Check that your parser passes over it. Then add it with the schema extension in the report.")
        case .missingField:
            Row(
                "missing-field", .record, .error, side: .unknown,
                meaning: "A field that every known version has is absent. A missing object is one finding.",
                nextStep:
                    "Check whether your server reads the field, and whether the store or your own storage dropped "
                    + "it.")
        case .typeChanged:
            Row(
                "type-changed", .record, .error, side: .unknown,
                meaning: "A value has another JSON or ASN.1 type.",
                nextStep: "Make your parser take both types.")
        case .unknownValue:
            Row(
                "unknown-value", .record, .warning, side: .unknown,
                meaning: "An enum has a value that is in no known version.",
                nextStep: "Decide what your server should do with the value. Then add it with the schema extension in "
                    + "the report.")
        case .formatChanged:
            Row(
                "format-changed", .record, .error, side: .unknown,
                meaning: "A value is spelled otherwise, such as seconds where milliseconds belong. A legal spelling "
                    + "that is new here is a warning.",
                nextStep: "Check that your parser and your columns take the new form.")
        case .duplicateKey:
            Row(
                "duplicate-key", .record, .warning, side: .unknown,
                meaning: "A key is twice in one object.",
                nextStep: "Find out what wrote the record, since parsers differ on which value counts.")
        case .unrecognized:
            Row(
                "unrecognized", .record, .warning, side: .unknown,
                meaning: "A record was parsed, but is of no known family.",
                nextStep: "Describe the family with `schema learn`, or keep such rows out of the export.")
        case .unreadable:
            Row(
                "unreadable", .record, .warning, side: .team,
                meaning: "A record, or a document inside one, could not be parsed.",
                nextStep: "Run `inspect` on the example, and find where it is damaged on its way to the dump.")
        case .repaired:
            Row(
                "repaired", .record, .info, side: .team,
                meaning: "A receipt was mangled on its way, but could be read.",
                nextStep: "Find the step between the phone and your database that changes it.")
        case .rewritten:
            Row(
                "rewritten", .record, .info, side: .team,
                meaning: "Records are a library's or a database's copy of what the store sent. Starting to store such "
                    + "copies is a warning.",
                nextStep: "Store the raw body, in which new fields and signatures can be checked.")
        case .invalidSignature:
            Row(
                "invalid-signature", .record, .warning, side: .sender,
                meaning: "A signature does not match its content.",
                nextStep: "Check that your server granted nothing for these records.")
        case .untrustedSignature:
            Row(
                "untrusted-signature", .record, .warning, side: .sender,
                meaning: "A signature matches, but its chain of certificates does not hold.",
                nextStep:
                    "Give your own test root with `--trust`. Otherwise check that your server granted nothing for "
                    + "these records.")
        case .foreignApp:
            Row(
                "foreign-app", .record, .warning, side: .sender,
                meaning: "A receipt is of an app that `--app` does not name.",
                nextStep: "Add the app if it is yours. Otherwise check that your server compares bundle ids.")
        case .unreadableTime:
            Row(
                "unreadable-time", .record, .warning, side: .team,
                meaning: "The column of `--time-column` holds something that is not a time.",
                nextStep: "Export the column as ISO 8601, or name another.")
        case .overflow:
            Row(
                "overflow", .record, .warning, side: .unknown,
                meaning: "There are more distinct things of one sort than a limit allows, so some are counted but not "
                    + "listed.",
                nextStep: "Keep junk out of the export, or give `--by` a column with fewer values.")
        case .ruleBroken:
            Row(
                "rule-broken", .record, .error, side: .unknown,
                meaning: "A record of sound shape contradicts itself. The finding's value is the id of the rule.",
                nextStep:
                    "Run `inspect` on the example, and check what your server made of it. `rules show` explains the rule."
            )
        case .contractBroken:
            Row(
                "contract-broken", .record, .error, side: .unknown,
                meaning: "A record breaks the contract of one of your own services.",
                nextStep: "Change the service that the finding names, and then its contract.")
        case .expectationUnmet:
            Row(
                "expectation-unmet", .expectation, .error, side: .unknown,
                meaning: "Records that `expect:` asks for did not come.",
                nextStep: "Check the export first, and then the endpoint that receives the records.")
        case .fieldAppeared:
            Row(
                "field-appeared", .drift, .info, side: .unknown,
                meaning: "A known field has begun to arrive.",
                nextStep: "Check whether your server should use it, and add it to your fixtures.")
        case .fieldVanished:
            Row(
                "field-vanished", .drift, .warning, side: .unknown,
                meaning: "An optional field comes far less often, or not at all.",
                nextStep: "Check what your server does without the field.")
        case .valueAppeared:
            Row(
                "value-appeared", .drift, .info, side: .unknown,
                meaning: "A known value or family has begun to arrive.",
                nextStep: "Check that your server handles it, and add it to your fixtures.")
        case .wentSilent:
            Row(
                "went-silent", .drift, .warning, side: .unknown,
                meaning: "A value, a family or all of production has stopped coming.",
                nextStep: "Check your export and endpoint, and then the store's status page.")
        case .orderChanged:
            Row(
                "order-changed", .drift, .warning, side: .unknown,
                meaning: "A list of purchases comes in another order.",
                nextStep: "Sort by date in your server, instead of taking the first or last entry.")
        case .signerChanged:
            Row(
                "signer-changed", .drift, .info, side: .store,
                meaning: "A trusted signer is in use for the first time. A new digest is a warning.",
                nextStep: "Check that your server pins no leaf certificate and accepts the digest.")
        case .rateChanged:
            Row(
                "rate-changed", .drift, .warning, side: .unknown,
                meaning:
                    "Faulty records, error statuses, empty lists, refunds, failed renewals, unacknowledged purchases "
                    + "or breaches of a loose rule have become far more frequent.",
                nextStep: "Compare the first day with your releases, and look at the segments.")
        case .signerExpiring:
            Row(
                "signer-expiring", .drift, .warning, side: .store,
                meaning: "A signer that is in use expires soon.",
                nextStep: "Check that your server judges certificates at the signing time, and pins none.")
        case .amountChanged:
            Row(
                "amount-changed", .drift, .warning, side: .unknown,
                meaning: "Regular prices have turned to 0, or changed their unit.",
                nextStep:
                    "Check what your server has booked since the first day, and whether the store or your own code "
                    + "changed the prices.")
        case .lengthChanged:
            Row(
                "length-changed", .drift, .warning, side: .unknown,
                meaning: "A list of purchases no longer gets longer than some length.",
                nextStep:
                    "Check whether your request, your storage or the store cuts it, and whether your server needs "
                    + "the older entries.")
        case .volumeChanged:
            Row(
                "volume-changed", .drift, .warning, side: .unknown,
                meaning: "Far fewer records of a family come than usual. A move to another family is `info`.",
                nextStep: "Check your endpoint and your export, and compare the first day with your releases.")
        case .gap:
            Row(
                "gap", .drift, .warning, side: .unknown,
                meaning: "No records came for some hours or days in which they usually do.",
                nextStep:
                    "Scan the missing export if there is one. Otherwise ask the store for the notifications of that "
                    + "time.")
        case .deliveryLate:
            Row(
                "delivery-late", .drift, .warning, side: .unknown,
                meaning: "Notifications arrive long after they were signed.",
                nextStep: "Look for a backlog in your queue, and check the zone of your time column.")
        case .deliveryRepeated:
            Row(
                "delivery-repeated", .drift, .warning, side: .team,
                meaning: "Notifications come more than once.",
                nextStep: "Check that your endpoint answers with status 200 in time, and that it ignores a repeat.")
        case .replayed:
            Row(
                "replayed", .drift, .warning, side: .sender,
                meaning: "Purchases are handed in by more than one of your users.",
                nextStep: "Check that your server grants a purchase to one user only.")
        case .paidNotRecorded:
            Row(
                "paid-not-recorded", .reconcile, .error, stakes: 300, side: .team,
                meaning:
                    "The store took money for a purchase that the ledger lacks, or has as revoked although the refund "
                    + "was reversed.",
                nextStep: "Grant the purchases that `--affected` lists, and find out why the server missed them.")
        case .refundNotRecorded:
            Row(
                "refund-not-recorded", .reconcile, .warning, stakes: 290, side: .team,
                meaning: "The store refunded or revoked a purchase that the ledger still grants.",
                nextStep: "Revoke the purchases that `--affected` lists, and check that the server handles refunds.")
        case .expiryDiffers:
            Row(
                "expiry-differs", .reconcile, .warning, stakes: 280, side: .team,
                meaning:
                    "The store and the ledger disagree on when a subscription ends, beyond grace periods and rounding.",
                nextStep:
                    "Correct the rows that `--affected` lists. If your server adds time on purpose, give `--tolerance`."
            )
        case .productDiffers:
            Row(
                "product-differs", .reconcile, .warning, stakes: 270, side: .team,
                meaning: "The store and the ledger disagree on which product was bought.",
                nextStep: "Correct the rows that `--affected` lists, and check how the server follows a change of plan."
            )
        case .sandboxGranted:
            Row(
                "sandbox-granted", .reconcile, .warning, stakes: 240, side: .team,
                meaning: "The ledger grants a test purchase, and does not mark it as one.",
                nextStep: "Have the server record the environment of a purchase. Accept this if they are App Review's.")
        case .unacknowledged:
            Row(
                "unacknowledged", .reconcile, .warning, stakes: 260, side: .team,
                meaning: "A Play purchase was still unacknowledged near or after its deadline of three days.",
                nextStep:
                    "Acknowledge the purchases that `--affected` lists at once, and find out why the server did not.")
        case .idConflict:
            Row(
                "id-conflict", .reconcile, .warning, stakes: 230, side: .store,
                meaning: "One transaction has two original ids, products or purchase dates, or one period has two "
                    + "transaction ids.",
                nextStep: "Check that the server has granted and counted each of them once.")
        case .outOfOrder:
            Row(
                "out-of-order", .reconcile, .warning, stakes: 220, side: .unknown,
                meaning: "An older notification arrived after a newer one, and would undo it. A few are `info`, unless "
                    + "they undo a refund.",
                nextStep: "Check that the server goes by a notification's signing time, and not by its arrival.")
        case .untestedFamily:
            Row(
                "untested-family", .fixtures, .warning, side: .team,
                meaning: "Production has a family that no fixture has.",
                nextStep: "Make a fixture with `mint --finding`, and test your server on it.")
        case .untestedField:
            Row(
                "untested-field", .fixtures, .warning, side: .team,
                meaning: "Production has a field that no fixture has.",
                nextStep: "Make a fixture with `mint --finding`, and test your server on it.")
        case .untestedAbsence:
            Row(
                "untested-absence", .fixtures, .warning, side: .team,
                meaning: "Production leaves out a field that the fixtures always have.",
                nextStep: "Make a fixture with `mint --finding`, and test your server on it.")
        case .untestedSpelling:
            Row(
                "untested-spelling", .fixtures, .warning, side: .team,
                meaning: "Production has a type, date form, encoding or wider id that no fixture has.",
                nextStep: "Make a fixture with `mint --finding`, and test your server on it.")
        case .untestedValue:
            Row(
                "untested-value", .fixtures, .warning, side: .team,
                meaning: "Production has an enum value that no fixture has.",
                nextStep: "Make a fixture with `mint --finding`, and test your server on it.")
        case .untestedOrder:
            Row(
                "untested-order", .fixtures, .warning, side: .team,
                meaning: "Production has a list order that no fixture has.",
                nextStep: "Make a fixture with `mint --finding`, and test your server on it.")
        case .outdatedFixture:
            Row(
                "outdated-fixture", .fixtures, .warning, side: .team,
                meaning: "The fixtures have something that production has not sent lately.",
                nextStep: "Update the fixture, or accept the finding if it tests something rare.")
        case .lowCoverage:
            Row(
                "low-coverage", .fixtures, .error, side: .team,
                meaning: "The fixtures cover less of production than `--min-coverage` asks for.",
                nextStep: "Add the fixtures that the report suggests.")
        case .boughtButUnknown:
            Row(
                "bought-but-unknown", .catalog, .error, stakes: 210, side: .team,
                meaning: "Customers bought a product that the server does not know.",
                nextStep: "Add the product to the server, and grant it to those who paid.")
        case .notOnServer:
            Row(
                "not-on-server", .catalog, .error, stakes: 200, side: .team,
                meaning: "The store sells a product that the server does not know. Until it is on sale, this is "
                    + "`info`.",
                nextStep: "Add the product to the server, or take it off sale.")
        case .removedButRenewing:
            Row(
                "removed-but-renewing", .catalog, .error, stakes: 190, side: .team,
                meaning: "A subscription is removed from sale in the App Store, and has subscribers.",
                nextStep: "Put it back on sale, or tell its subscribers.")
        case .notInStore:
            Row(
                "not-in-store", .catalog, .warning, stakes: 180, side: .team,
                meaning: "The server offers a product that the store lacks.",
                nextStep: "Create it in the store, or correct or retire it on the server.")
        case .notOnSale:
            Row(
                "not-on-sale", .catalog, .warning, stakes: 170, side: .team,
                meaning: "The server offers a product that the store has but does not sell.",
                nextStep: "Finish the listing in the store, or retire the product on the server.")
        case .retiredButOnSale:
            Row(
                "retired-but-on-sale", .catalog, .warning, stakes: 160, side: .team,
                meaning: "The server has retired a product that the store still sells.",
                nextStep: "Take it off sale, or keep granting it.")
        case .typeDiffers:
            Row(
                "type-differs", .catalog, .error, stakes: 150, side: .team,
                meaning: "The store and the server disagree on a product's type.",
                nextStep: "Correct the server, since the store does not let a type change.")
        case .periodDiffers:
            Row(
                "period-differs", .catalog, .error, stakes: 140, side: .team,
                meaning: "The store and the server disagree on a subscription's period. An id whose wording "
                    + "contradicts its period is `info`.",
                nextStep: "Correct the server's period, and check what it has granted.")
        case .groupDiffers:
            Row(
                "group-differs", .catalog, .warning, stakes: 130, side: .team,
                meaning: "The store and the server disagree on a subscription's group.",
                nextStep: "Correct whichever side is wrong.")
        case .groupSplit:
            Row(
                "group-split", .catalog, .warning, stakes: 120, side: .team,
                meaning: "One entitlement is sold in two subscription groups.",
                nextStep: "Sell it in one group, or handle customers who pay for it twice.")
        case .levelDiffers:
            Row(
                "level-differs", .catalog, .warning, stakes: 110, side: .team,
                meaning: "The server's tiers are in another order than the store's levels.",
                nextStep: "Reorder the levels, since they decide what is an upgrade.")
        case .familySharingDiffers:
            Row(
                "family-sharing-differs", .catalog, .warning, stakes: 100, side: .team,
                meaning: "The store and the server disagree on Family Sharing.",
                nextStep: "Correct whichever side is wrong.")
        case .priceDiffers:
            Row(
                "price-differs", .catalog, .warning, stakes: 90, side: .team,
                meaning: "The store and the server disagree on a price, or new customers paid another price than the "
                    + "catalog's.",
                nextStep: "Correct whichever side is wrong.")
        case .offerDiffers:
            Row(
                "offer-differs", .catalog, .warning, stakes: 85, side: .team,
                meaning: "The store's free trial is not the one that the server promises.",
                nextStep: "Correct the offer in the store, or the server's `trial` and what the app says of it.")
        case .territoryDiffers:
            Row(
                "territory-differs", .catalog, .warning, stakes: 80, side: .team,
                meaning: "A product is missing where the server or the app sells, or has no price where it is "
                    + "available.",
                nextStep: "Set its availability and prices in the store.")
        case .incompleteProduct:
            Row(
                "incomplete-product", .catalog, .warning, stakes: 70, side: .team,
                meaning: "A subscription has no level or period.",
                nextStep: "Complete it in the store.")
        case .duplicateProduct:
            Row(
                "duplicate-product", .catalog, .warning, stakes: 60, side: .team,
                meaning: "A product id is twice in one catalog.",
                nextStep: "Remove one of the two entries.")
        case .malformedID:
            Row(
                "malformed-id", .catalog, .warning, stakes: 50, side: .team,
                meaning: "A product id breaks its store's rules.",
                nextStep: "Correct the id on the server.")
        case .staleCatalog:
            Row(
                "stale-catalog", .catalog, .warning, stakes: 40, side: .team,
                meaning: "A snapshot is older than `--max-age`. A `.storekit` that was synced 30 days ago is `info`.",
                nextStep: "Run `catalog pull`, and find out why the nightly one did not.")
        case .productChanged:
            Row(
                "product-changed", .catalog, .warning, stakes: 30, side: .team,
                meaning: "A product's type, period, group, level, Family Sharing, main price or offers changed since "
                    + "the previous snapshot. Other changes, and new promotional or win-back offers, are `info`.",
                nextStep: "Check that the change was meant, and that the server has it too.")
        case .priceScheduled:
            Row(
                "price-scheduled", .catalog, .info, stakes: 20, side: .team,
                meaning: "A price is about to change.",
                nextStep: "Update the server's price on that day.")
        case .noLegacyPlan:
            Row(
                "no-legacy-plan", .catalog, .info, stakes: 10, side: .team,
                meaning: "No base plan of a Play subscription is visible to older billing code.",
                nextStep: "Mark a plan as backwards compatible if old versions of your app still sell it.")
        }
    }
}
