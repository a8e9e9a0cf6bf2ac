extension Finding.Kind {
    /// The table of finding kinds. After a change, `make docs` writes `docs/findings.md` again.
    package var row: Row {
        switch self {
        case .unknownField:
            Row(
                "unknown-field", .record, .warning, side: .unknown,
                meaning: "A record has a field that no known version of its family has.",
                causes: [
                    "The store has added a field.", "Your server adds a field of its own before it stores the record.",
                ],
                nextStep: "Check that your parser ignores it. Then add it with the schema extension in the report.")
        case .missingField:
            Row(
                "missing-field", .record, .error, side: .unknown,
                meaning:
                    "A record lacks a field that every known version of its family has. A missing object is one finding.",
                causes: [
                    "The store has stopped sending the field.", "Your server stores only the fields that it knows.",
                ],
                nextStep:
                    "Check whether your server reads the field, and whether the store or your own storage dropped "
                    + "it.")
        case .typeChanged:
            Row(
                "type-changed", .record, .error, side: .unknown,
                meaning: "A value has another JSON or ASN.1 type.",
                causes: [
                    "The store has changed the type.",
                    "Your server converts some fields before it stores the record.",
                ],
                nextStep: "Make your parser take both types.")
        case .unknownValue:
            Row(
                "unknown-value", .record, .warning, side: .unknown,
                meaning: "A field with a fixed set of values has one that no known version of its family has.",
                causes: ["The store has a new kind of offer, status or notification."],
                nextStep: "Decide what your server should do with the value. Then add it with the schema extension in "
                    + "the report.")
        case .formatChanged:
            Row(
                "format-changed", .record, .error, side: .unknown,
                meaning:
                    "A value is written in another way, such as seconds where milliseconds belong. A legal spelling "
                    + "that is new here is a warning.",
                causes: [
                    "The store has changed how it writes the value.",
                    "A library or a spreadsheet has converted a date or a long id.",
                ],
                nextStep: "Check that your parser and your columns take the new form.")
        case .duplicateKey:
            Row(
                "duplicate-key", .record, .warning, side: .unknown,
                meaning: "A key is twice in one object.",
                causes: [
                    "Code on your side joins pieces of JSON as text.",
                    "Somebody is testing which of the two values your server takes.",
                ],
                nextStep: "Find out what wrote the record, since parsers differ on which value counts.")
        case .unrecognized:
            Row(
                "unrecognized", .record, .warning, side: .unknown,
                meaning: "A record was parsed, but is of no known family.",
                causes: [
                    "The export holds the callbacks of a provider that is not built in.",
                    "`--column` names a column with other JSON.", "The store has a new sort of document.",
                ],
                nextStep: "Describe the family with `schema learn`, or keep such rows out of the export.")
        case .unreadable:
            Row(
                "unreadable", .record, .warning, side: .team,
                meaning: "A record, or a document inside one, could not be parsed.",
                causes: [
                    "A database column or a logger cuts long receipts off.",
                    "An error page or a placeholder was stored in place of the receipt.", "A client sent junk.",
                ],
                nextStep: "Run `inspect` on the example, and find where it is damaged on its way to the dump.")
        case .repaired:
            Row(
                "repaired", .record, .info, side: .team,
                meaning: "A receipt was damaged on its way, but could be read.",
                causes: [
                    "The receipt was decoded as a form once too often, or once too seldom.",
                    "The app or the server encoded it twice, or stored a debug description of it.",
                ],
                nextStep: "Find the step between the phone and your database that changes it.")
        case .rewritten:
            Row(
                "rewritten", .record, .info, side: .team,
                meaning: "Records are a library's or a database's copy of what the store sent. Starting to store such "
                    + "copies is a warning.",
                causes: ["Your server stores a client library's model of the record, and not the text that came."],
                nextStep: "Store the raw body, in which new fields and signatures can be checked.")
        case .invalidSignature:
            Row(
                "invalid-signature", .record, .warning, side: .sender,
                meaning: "A signature does not match its content.",
                causes: ["Somebody forged or edited a receipt.", "The key that you gave is another app's."],
                nextStep: "Check that your server granted nothing for these records.")
        case .untrustedSignature:
            Row(
                "untrusted-signature", .record, .warning, side: .sender,
                meaning: "A signature matches, but its chain of certificates does not hold.",
                causes: [
                    "The receipt is from Xcode or from `mint`.",
                    "Somebody signed a forgery with a certificate of their own.",
                ],
                nextStep:
                    "Give the root of `mint` with `--trust`, and keep Xcode's receipts out of the export. For any other record, "
                    + "check that your server granted nothing.")
        case .foreignApp:
            Row(
                "foreign-app", .record, .warning, side: .sender,
                meaning: "A receipt is of an app that `--app` does not name.",
                causes: ["`--app` lacks one of your apps.", "Somebody hands in a genuine receipt of a cheaper app."],
                nextStep: "Add the app if it is yours. Otherwise check that your server compares bundle ids.")
        case .unreadableTime:
            Row(
                "unreadable-time", .record, .warning, side: .team,
                meaning: "The column of `--time-column` holds something that is not a time.",
                causes: [
                    "`--time-column` names the wrong column.",
                    "The export writes times in a local style, or leaves some broken.",
                ],
                nextStep: "Export the column as ISO 8601, or name another.")
        case .overflow:
            Row(
                "overflow", .record, .warning, side: .unknown,
                meaning: "There are more distinct things of one sort than a limit allows, so some are counted but not "
                    + "listed.",
                causes: [
                    "`--by` names a column that differs for nearly every row.",
                    "Somebody sends records with random keys or product ids.",
                ],
                nextStep: "Keep junk out of the export, or give `--by` a column with fewer values.")
        case .ruleBroken:
            Row(
                "rule-broken", .record, .error, side: .unknown,
                meaning: "A record of sound shape contradicts itself. The finding's value is the id of the rule.",
                causes: [
                    "The store has a fault.", "Your server edited an unsigned record before it stored it.",
                    "Home-made test data got into the export.",
                ],
                nextStep:
                    "Run `inspect` on the example, and check what your server made of it. `rules show` explains the rule."
            )
        case .contractBroken:
            Row(
                "contract-broken", .record, .error, side: .unknown,
                meaning: "A record breaks the contract of one of your own services.",
                causes: [
                    "The store has stopped doing something that your service relies on.",
                    "The contract is stricter than the service.",
                ],
                nextStep: "Change the service that the finding names, and then its contract.")
        case .expectationUnmet:
            Row(
                "expectation-unmet", .expectation, .error, side: .unknown,
                meaning: "Records that `expect:` asks for did not come.",
                causes: [
                    "The export failed, or is late.", "Your endpoint is down, or the store has a wrong address for it.",
                    "`at-least` is too high for a quiet day.",
                ],
                nextStep: "Check the export first, and then the endpoint that receives the records.")
        case .fieldAppeared:
            Row(
                "field-appeared", .drift, .info, side: .unknown,
                meaning: "A known field has begun to arrive.",
                causes: [
                    "The store has rolled the field out to your app.",
                    "You have begun to use a feature of the store, such as offers.",
                ],
                nextStep: "Check whether your server should use it, and add it to your fixtures.")
        case .fieldVanished:
            Row(
                "field-vanished", .drift, .warning, side: .unknown,
                meaning: "An optional field comes far less often, or not at all.",
                causes: [
                    "The store has stopped sending the field, perhaps for one product or storefront.",
                    "A release of your app or server drops it.",
                ],
                nextStep: "Check what your server does without the field.")
        case .valueAppeared:
            Row(
                "value-appeared", .drift, .info, side: .unknown,
                meaning: "A known value or family has begun to arrive.",
                causes: [
                    "You have begun to use a feature or an API of the store.",
                    "A rare event, such as a reversed refund, has happened for the first time.",
                ],
                nextStep: "Check that your server handles it, and add it to your fixtures.")
        case .wentSilent:
            Row(
                "went-silent", .drift, .warning, side: .unknown,
                meaning: "A value, a family or all of production has stopped coming.",
                causes: [
                    "The export or your endpoint has stopped.",
                    "The address for notifications was changed in the store.", "The store has an outage.",
                ],
                nextStep: "Check your export and endpoint, and then the store's status page.")
        case .orderChanged:
            Row(
                "order-changed", .drift, .warning, side: .unknown,
                meaning: "A list of purchases comes in another order.",
                causes: [
                    "The store has changed an order that it never promised.",
                    "Your request now asks for another order.",
                ],
                nextStep: "Sort by date in your server, instead of taking the first or last entry.")
        case .signerChanged:
            Row(
                "signer-changed", .drift, .info, side: .store,
                meaning: "The store signs with a new, trusted certificate. A new digest is a warning.",
                causes: ["The store has renewed its certificate, or moved to a stronger digest."],
                nextStep: "Check that your server pins no leaf certificate and accepts the digest.")
        case .rateChanged:
            Row(
                "rate-changed", .drift, .warning, side: .unknown,
                meaning:
                    "Faulty records, error statuses, empty lists, refunds, failed renewals, unacknowledged purchases "
                    + "or breaches of a loose rule have become far more frequent.",
                causes: [
                    "A release of your app or server has a fault.", "The store or a payment method has an outage.",
                    "There is a wave of fraud or of refunds.",
                ],
                nextStep: "Compare the first day with your releases, and look at the segments.")
        case .signerExpiring:
            Row(
                "signer-expiring", .drift, .warning, side: .store,
                meaning: "The certificate that the store signs with expires soon.",
                causes: ["The store has not yet moved to its next certificate."],
                nextStep: "Check that your server judges certificates at the signing time, and pins none.")
        case .amountChanged:
            Row(
                "amount-changed", .drift, .warning, side: .unknown,
                meaning: "Regular prices have turned to 0, or changed their unit.",
                causes: [
                    "The store has a fault in its prices.",
                    "Your code converts between cents, milliunits and micros before it stores the record.",
                ],
                nextStep:
                    "Check what your server has booked since the first day, and whether the store or your own code "
                    + "changed the prices.")
        case .lengthChanged:
            Row(
                "length-changed", .drift, .warning, side: .unknown,
                meaning: "A list of purchases no longer gets longer than some length.",
                causes: [
                    "The store now answers in pages, and your server reads only the first.",
                    "Your request now excludes old transactions.",
                ],
                nextStep:
                    "Check whether your request, your storage or the store cuts it, and whether your server needs "
                    + "the older entries.")
        case .volumeChanged:
            Row(
                "volume-changed", .drift, .warning, side: .unknown,
                meaning: "Far fewer records of a family come than usual. A move to another family is `info`.",
                causes: [
                    "One of your servers no longer stores or exports its records.",
                    "A release of your app fails to hand receipts in.", "Sales have really fallen.",
                ],
                nextStep: "Check your endpoint and your export, and compare the first day with your releases.")
        case .gap:
            Row(
                "gap", .drift, .warning, side: .unknown,
                meaning: "No records came for some hours or days in which they usually do.",
                causes: ["An export was skipped.", "Your endpoint or the store was down."],
                nextStep:
                    "Scan the missing export if there is one. Otherwise ask the store for the notifications of that "
                    + "time.")
        case .deliveryLate:
            Row(
                "delivery-late", .drift, .warning, side: .unknown,
                meaning: "Notifications arrive long after they were signed.",
                causes: [
                    "Your queue has a backlog.", "Your endpoint failed, and the store tried again later.",
                    "The time column is in local time, and names no zone.",
                ],
                nextStep: "Look for a backlog in your queue, and check the zone of your time column.")
        case .deliveryRepeated:
            Row(
                "delivery-repeated", .drift, .warning, side: .team,
                meaning: "Notifications come more than once.",
                causes: [
                    "Your endpoint answers too slowly, or with an error.",
                    "Your queue delivers a message again that was not acknowledged in time.",
                ],
                nextStep: "Check that your endpoint answers with status 200 in time, and that it ignores a repeat.")
        case .replayed:
            Row(
                "replayed", .drift, .warning, side: .sender,
                meaning: "More than one of your users handed in the same purchase.",
                causes: [
                    "A genuine receipt is being passed around.", "Customers restore their purchases on new accounts.",
                    "`--user-column` names a session or a device, and not a user.",
                ],
                nextStep: "Check that your server grants a purchase to one user only.")
        case .paidNotRecorded:
            Row(
                "paid-not-recorded", .reconcile, .error, stakes: 300, side: .team,
                meaning:
                    "The store took money for a purchase that the ledger lacks, or has as revoked although the refund "
                    + "was reversed.",
                causes: [
                    "The server failed or timed out after the store took the money.", "A notification was lost.",
                    "The ledger's export is incomplete.",
                ],
                nextStep: "Grant the purchases that `--affected` lists, and find out why the server missed them.")
        case .refundNotRecorded:
            Row(
                "refund-not-recorded", .reconcile, .warning, stakes: 290, side: .team,
                meaning: "The store refunded or revoked a purchase that the ledger still grants.",
                causes: [
                    "The server ignores refund notifications, or does not ask for voided purchases.",
                    "An older event arrived after the refund, and undid it.",
                ],
                nextStep: "Revoke the purchases that `--affected` lists, and check that the server handles refunds.")
        case .expiryDiffers:
            Row(
                "expiry-differs", .reconcile, .warning, stakes: 280, side: .team,
                meaning:
                    "The store and the ledger disagree on when a subscription ends, beyond grace periods and rounding.",
                causes: [
                    "The server missed a renewal or an extension.",
                    "The server computes the expiry itself, and does not take the store's.",
                ],
                nextStep:
                    "Correct the rows that `--affected` lists. If your server adds time on purpose, give `--tolerance`."
            )
        case .productDiffers:
            Row(
                "product-differs", .reconcile, .warning, stakes: 270, side: .team,
                meaning: "The store and the ledger disagree on which product was bought.",
                causes: [
                    "The server missed an upgrade.", "The server missed a downgrade that took effect at a renewal.",
                ],
                nextStep: "Correct the rows that `--affected` lists, and check how the server follows a change of plan."
            )
        case .sandboxGranted:
            Row(
                "sandbox-granted", .reconcile, .warning, stakes: 240, side: .team,
                meaning: "The ledger grants a test purchase, and does not mark it as one.",
                causes: [
                    "The server falls back to the sandbox, and does not record that it did.",
                    "App Review or TestFlight made the purchase.",
                ],
                nextStep: "Have the server record the environment of a purchase. Accept this if they are App Review's.")
        case .unacknowledged:
            Row(
                "unacknowledged", .reconcile, .warning, stakes: 260, side: .team,
                meaning: "A Play purchase was still unacknowledged near or after its deadline of three days.",
                causes: [
                    "The call that acknowledges failed, and was not tried again.",
                    "The purchase was pending at first, and was paid after the app was closed.",
                ],
                nextStep:
                    "Acknowledge the purchases that `--affected` lists at once, and find out why the server did not.")
        case .idConflict:
            Row(
                "id-conflict", .reconcile, .warning, stakes: 230, side: .store,
                meaning: "One transaction has two original ids, products or purchase dates, or one period has two "
                    + "transaction ids.",
                causes: [
                    "A restore before StoreKit 2 gave a period a new transaction id.",
                    "Your server edited an unsigned record before it stored it.",
                ],
                nextStep: "Check that the server has granted and counted each of them once.")
        case .outOfOrder:
            Row(
                "out-of-order", .reconcile, .warning, stakes: 220, side: .unknown,
                meaning: "An older notification arrived after a newer one, and would undo it. A few are `info`, unless "
                    + "they undo a refund.",
                causes: [
                    "The store sent the older notification again after a failure.",
                    "Your queue does not keep the order.",
                ],
                nextStep: "Check that the server goes by a notification's signing time, and not by its arrival.")
        case .untestedFamily:
            Row(
                "untested-family", .fixtures, .warning, side: .team,
                meaning: "Production has a family that no fixture has.",
                causes: ["Your server has begun to use another API of the store, and has no test for it."],
                nextStep: "Make a fixture with `mint --finding`, and test your server on it.")
        case .untestedField:
            Row(
                "untested-field", .fixtures, .warning, side: .team,
                meaning: "Production has a field that no fixture has.",
                causes: ["The store added the field after the fixtures were made."],
                nextStep: "Make a fixture with `mint --finding`, and test your server on it.")
        case .untestedAbsence:
            Row(
                "untested-absence", .fixtures, .warning, side: .team,
                meaning: "Production leaves out a field that the fixtures always have.",
                causes: ["The fixtures were all copied from one complete record."],
                nextStep: "Make a fixture with `mint --finding`, and test your server on it.")
        case .untestedSpelling:
            Row(
                "untested-spelling", .fixtures, .warning, side: .team,
                meaning: "Production has a type, date form, encoding or wider id that no fixture has.",
                causes: ["The fixtures were typed by hand, with short ids or tidy dates."],
                nextStep: "Make a fixture with `mint --finding`, and test your server on it.")
        case .untestedValue:
            Row(
                "untested-value", .fixtures, .warning, side: .team,
                meaning: "Production has an enum value that no fixture has.",
                causes: ["The fixtures cover only the common cases."],
                nextStep: "Make a fixture with `mint --finding`, and test your server on it.")
        case .untestedOrder:
            Row(
                "untested-order", .fixtures, .warning, side: .team,
                meaning: "Production has a list order that no fixture has.",
                causes: ["The fixtures are sorted, and the store's lists are not."],
                nextStep: "Make a fixture with `mint --finding`, and test your server on it.")
        case .outdatedFixture:
            Row(
                "outdated-fixture", .fixtures, .warning, side: .team,
                meaning: "The fixtures have something that production has not sent lately.",
                causes: ["The store has retired the field or value.", "The fixture tests something rare."],
                nextStep: "Update the fixture, or accept the finding if it tests something rare.")
        case .lowCoverage:
            Row(
                "low-coverage", .fixtures, .error, side: .team,
                meaning: "The fixtures cover less of production than `--min-coverage` asks for.",
                causes: ["Production has changed since the fixtures were made."],
                nextStep: "Add the fixtures that the report suggests.")
        case .boughtButUnknown:
            Row(
                "bought-but-unknown", .catalog, .error, stakes: 210, side: .team,
                meaning: "Customers bought a product that the server does not know.",
                causes: [
                    "A product went on sale before the server was deployed with it.",
                    "The id is misspelt on the server.", "The server has dropped an old product that still renews.",
                ],
                nextStep: "Add the product to the server, and grant it to those who paid.")
        case .notOnServer:
            Row(
                "not-on-server", .catalog, .error, stakes: 200, side: .team,
                meaning: "The store sells a product that the server does not know. Until it is on sale, this is "
                    + "`info`.",
                causes: [
                    "A product was created in the store, and the server was not told.",
                    "The id is misspelt on one side.",
                ],
                nextStep: "Add the product to the server, or take it off sale.")
        case .removedButRenewing:
            Row(
                "removed-but-renewing", .catalog, .error, stakes: 190, side: .team,
                meaning: "A subscription is removed from sale in the App Store, and has subscribers.",
                causes: ["The product was taken off sale to stop new sales, without thought of its subscribers."],
                nextStep: "Put it back on sale, or tell its subscribers.")
        case .notInStore:
            Row(
                "not-in-store", .catalog, .warning, stakes: 180, side: .team,
                meaning: "The server offers a product that the store lacks.",
                causes: [
                    "The id is misspelt on one side.", "The product is of another store or app, or was deleted.",
                    "The store's file is out of date.",
                ],
                nextStep: "Create it in the store, or correct or retire it on the server.")
        case .notOnSale:
            Row(
                "not-on-sale", .catalog, .warning, stakes: 170, side: .team,
                meaning: "The server offers a product that the store has but does not sell.",
                causes: ["The product lacks metadata, waits for review, or was taken off sale."],
                nextStep: "Finish the listing in the store, or retire the product on the server.")
        case .retiredButOnSale:
            Row(
                "retired-but-on-sale", .catalog, .warning, stakes: 160, side: .team,
                meaning: "The server has retired a product that the store still sells.",
                causes: ["The product was retired on the server alone."],
                nextStep: "Take it off sale, or keep granting it.")
        case .typeDiffers:
            Row(
                "type-differs", .catalog, .error, stakes: 150, side: .team,
                meaning: "The store and the server disagree on a product's type.",
                causes: [
                    "The product was created in the store with the wrong type.",
                    "The server's entry was copied from another product.",
                ],
                nextStep: "Correct the server, since the store does not let a type change.")
        case .periodDiffers:
            Row(
                "period-differs", .catalog, .error, stakes: 140, side: .team,
                meaning: "The store and the server disagree on a subscription's period. An id whose wording "
                    + "contradicts its period is `info`.",
                causes: [
                    "The server's entry was copied from another product.",
                    "The product was created in the store with the wrong period.",
                ],
                nextStep: "Correct the server's period, and check what it has granted.")
        case .groupDiffers:
            Row(
                "group-differs", .catalog, .warning, stakes: 130, side: .team,
                meaning: "The store and the server disagree on a subscription's group.",
                causes: ["The product was created in the wrong group.", "The group was renamed on one side."],
                nextStep: "Correct whichever side is wrong.")
        case .groupSplit:
            Row(
                "group-split", .catalog, .warning, stakes: 120, side: .team,
                meaning: "One entitlement is sold in two subscription groups.",
                causes: ["A price experiment got a group of its own."],
                nextStep: "Sell it in one group, or handle customers who pay for it twice.")
        case .levelDiffers:
            Row(
                "level-differs", .catalog, .warning, stakes: 110, side: .team,
                meaning: "The server's tiers are in another order than the store's levels.",
                causes: [
                    "A new tier was added at the end of the store's group.",
                    "The server counts its tiers upwards, and the store counts from 1 as the highest.",
                ],
                nextStep: "Reorder the levels, since they decide what is an upgrade.")
        case .familySharingDiffers:
            Row(
                "family-sharing-differs", .catalog, .warning, stakes: 100, side: .team,
                meaning: "The store and the server disagree on Family Sharing.",
                causes: ["Family Sharing was switched on in the store, and the server was not told."],
                nextStep: "Correct whichever side is wrong.")
        case .priceDiffers:
            Row(
                "price-differs", .catalog, .warning, stakes: 90, side: .team,
                meaning: "The store and the server disagree on a price, or new customers paid another price than the "
                    + "catalog's.",
                causes: [
                    "The price was changed on one side.", "The store adjusted its prices for taxes or exchange rates.",
                    "A price experiment is running.",
                ],
                nextStep: "Correct whichever side is wrong.")
        case .offerDiffers:
            Row(
                "offer-differs", .catalog, .warning, stakes: 85, side: .team,
                meaning: "The store's free trial is not the one that the server promises.",
                causes: ["The offer has passed its last day, or was changed in the store alone."],
                nextStep: "Correct the offer in the store, or the server's `trial` and what the app says of it.")
        case .territoryDiffers:
            Row(
                "territory-differs", .catalog, .warning, stakes: 80, side: .team,
                meaning: "A product is missing where the server or the app sells, or has no price where it is "
                    + "available.",
                causes: ["The app went on sale in a new territory, and the product did not."],
                nextStep: "Set its availability and prices in the store.")
        case .incompleteProduct:
            Row(
                "incomplete-product", .catalog, .warning, stakes: 70, side: .team,
                meaning: "A subscription has no level or period.",
                causes: ["The subscription was created through the App Store Connect API without a level or a period."],
                nextStep: "Complete it in the store.")
        case .duplicateProduct:
            Row(
                "duplicate-product", .catalog, .warning, stakes: 60, side: .team,
                meaning: "A product id is twice in one catalog.",
                causes: ["An entry was copied, and its id was not changed."],
                nextStep: "Remove one of the two entries.")
        case .malformedID:
            Row(
                "malformed-id", .catalog, .warning, stakes: 50, side: .team,
                meaning: "A product id breaks its store's rules.",
                causes: [
                    "The id has a stray space or character.",
                    "An id of Apple's is used for Play, which allows no capitals.",
                ],
                nextStep: "Correct the id on the server.")
        case .staleCatalog:
            Row(
                "stale-catalog", .catalog, .warning, stakes: 40, side: .team,
                meaning: "A snapshot is older than `--max-age`. A `.storekit` that was synced 30 days ago is `info`.",
                causes: [
                    "The nightly pull fails, as when its key was revoked.", "The `.storekit` file is no longer synced.",
                ],
                nextStep: "Run `catalog pull`, and find out why the nightly one did not.")
        case .productChanged:
            Row(
                "product-changed", .catalog, .warning, stakes: 30, side: .team,
                meaning: "A product's type, period, group, level, Family Sharing, main price or offers changed since "
                    + "the previous snapshot. Other changes, and new promotional or win-back offers, are `info`.",
                causes: ["Somebody edited the product in the store.", "An offer has reached its last day."],
                nextStep: "Check that the change was meant, and that the server has it too.")
        case .priceScheduled:
            Row(
                "price-scheduled", .catalog, .info, stakes: 20, side: .team,
                meaning: "A price is about to change.",
                causes: ["Somebody planned a new price in the store."],
                nextStep: "Update the server's price on that day.")
        case .noLegacyPlan:
            Row(
                "no-legacy-plan", .catalog, .info, stakes: 10, side: .team,
                meaning: "No base plan of a Play subscription is visible to older billing code.",
                causes: ["The plan that was backwards compatible was deactivated or replaced."],
                nextStep: "Mark a plan as backwards compatible if old versions of your app still sell it.")
        }
    }
}
