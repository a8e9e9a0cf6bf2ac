import ReceiptWire
import Testing

struct ScenarioTests {
    /// What a scenario wrote, decoded.
    private struct Story {
        let notifications: [JSON]
        let transactions: [JSON]
        let response: JSON

        init(_ steps: String, header: String = "start: 2026-01-31") throws {
            let workspace = try Workspace(["story.yml": "\(header)\nsteps: [\(steps)]"])
            let run = try workspace.run("receiptwatch mint scenario story.yml --decoded --output . --now 2026-03-15")
            try #require(run.status == 0, "\(run.errors)")
            notifications = try workspace.run("cat notifications.jsonl").jsonLines
            transactions = try workspace.run("cat transactions.txt").jsonLines
            response = try workspace.run("cat verify-response.json").json
        }

        /// "01-31 SUBSCRIBED INITIAL_BUY 1", of which the last is the status.
        var timeline: [String] {
            notifications.map { entry in
                [
                    day(entry["signedDate"]), entry["notificationType"]?.string, entry["subtype"]?.string,
                    entry["data"]?["status"]?.scalarText,
                ]
                .compactMap(\.self).joined(separator: " ")
            }
        }

        var periods: [String] { transactions.map { "\(day($0["purchaseDate"]))/\(day($0["expiresDate"]))" } }

        private func day(_ time: JSON?) -> String {
            time?.integer.map { String(Instant(milliseconds: Int64($0)).day.description.dropFirst(5)) } ?? ""
        }
    }

    @Test func renewalsKeepTheBillingDayUntilItExpires() throws {
        let story = try Story("buy: pro.monthly, wait: 2 months, expire")
        #expect(story.periods == ["01-31/02-28", "02-28/03-31", "03-31/04-30"])
        #expect(
            story.timeline.suffix(2) == [
                "03-31 DID_CHANGE_RENEWAL_STATUS AUTO_RENEW_DISABLED 1", "04-30 EXPIRED VOLUNTARY 2",
            ])
        #expect(Set(story.transactions.map { $0["originalTransactionId"] }) == [story.transactions[0]["transactionId"]])
        #expect(Set(story.notifications.map { $0["notificationUUID"] }).count == 5)
    }

    @Test func aTrialIsFreeAndThenConverts() throws {
        let story = try Story("{trial: pro.monthly, for: 3 days}, renew")
        #expect(story.periods == ["01-31/02-03", "02-03/03-03"])
        #expect(story.transactions.map { $0["price"]?.integer } == [0, 4990])
        #expect(
            story.response["latest_receipt_info"]?.array?.map { $0["is_trial_period"]?.string } == ["false", "true"])
    }

    @Test func aPaymentWithinGraceKeepsTheCycleAndALaterOneDoesNot() throws {
        let header = "start: 2026-01-10\ngrace-period: 16 days"
        let early = try Story("buy: pro.monthly, fail-billing, renew, wait: 5 days, fix-billing", header: header)
        #expect(
            early.timeline.suffix(2) == [
                "02-10 DID_FAIL_TO_RENEW GRACE_PERIOD 4", "02-15 DID_RENEW BILLING_RECOVERY 1",
            ])
        #expect(early.periods.last == "02-10/03-10")
        let late = try Story("buy: pro.monthly, fail-billing, renew, wait: 20 days, fix-billing", header: header)
        #expect(late.timeline.suffix(2) == ["02-26 GRACE_PERIOD_EXPIRED 3", "03-02 DID_RENEW BILLING_RECOVERY 1"])
        #expect(late.periods.last == "03-02/04-02")
    }

    @Test func theStoreRetriesForSixtyDays() throws {
        let story = try Story("buy: pro.monthly, fail-billing, expire, fix-billing, buy: pro.monthly")
        #expect(
            story.timeline.dropFirst() == [
                "02-28 DID_FAIL_TO_RENEW 3", "04-29 EXPIRED BILLING_RETRY 2", "04-29 SUBSCRIBED RESUBSCRIBE 1",
            ])
    }

    @Test func anUpgradeIsAtOnceAndADowngradeAtRenewal() throws {
        let story = try Story("buy: pro.monthly, wait: 1 day, upgrade: pro.yearly, downgrade: pro.monthly, renew")
        #expect(story.transactions.map { $0["productId"]?.string } == ["pro.monthly", "pro.yearly", "pro.monthly"])
        #expect(story.transactions.map { $0["isUpgraded"]?.boolean } == [true, nil, nil])
        #expect(story.periods == ["01-31/02-28", "02-01/02-01", "02-01/03-01"])
    }

    @Test func aRefundRevokesAndNothingRenews() throws {
        let story = try Story("buy: pro.monthly, wait: 2 hours, refund, wait: 1 year")
        #expect(story.timeline == ["01-31 SUBSCRIBED INITIAL_BUY 1", "01-31 REFUND 5"])
        #expect(
            story.response["latest_receipt_info"]?.array?[0]["cancellation_date"]?.string
                == "2026-01-31 02:00:00 Etc/GMT")
    }

    @Test func whatIsBoughtOutsideReachesTheReceiptByRestoring() throws {
        let before = try Story("buy-outside: pro.monthly").response
        #expect(before["receipt"]?["in_app"] == .array([]))
        #expect(before["latest_receipt_info"]?.array?.count == 1)
        #expect(try Story("buy-outside: pro.monthly, restore").response["receipt"]?["in_app"]?.array?.count == 1)
    }

    @Test func withoutAStartTheStoryEndsNow() throws {
        let story = try Story(
            "buy: a, renew, wait: 3 days", header: "products: [{id: a, period: 1 month, price: 2.50}]")
        #expect(story.periods == ["02-12/03-12", "03-12/04-12"])
        #expect(story.transactions[0]["price"]?.integer == 2500)
    }

    @Test(arguments: [1, 2]) func theSampleConformsAndEveryFormatTellsTheSamePurchases(version: Int) throws {
        let workspace = try Workspace.withRoot()
        let run = try workspace.run(
            """
            cp -R '\(Workspace.project.path)/samples' .; echo 'notification-version: \(version)' >>samples/scenarios/upgrade.yml
            receiptwatch mint scenario samples/scenarios/upgrade.yml --root root --output out >/dev/null &&
                receiptwatch scan out --trust root/root.pem --fail-on info >&2 && receiptwatch normalize out --trust root/root.pem
            """)
        #expect(run.status == 0, "\(run.errors)")
        let subscriptions = try run.jsonLines.filter { $0["product_id"]?.string != "coins.100" }
        let told = Dictionary(grouping: subscriptions) { $0["source"] }.values.map { lines in
            Set(lines.map { [$0["transaction_id"], $0["product_id"], $0["purchase_date"], $0["expires_date"]] })
        }
        #expect(told.count == 4)
        #expect(Set(told).count == 1)
        #expect(told[0].count == 4)
    }

    @Test(arguments: [
        ("- buy: pro.montly", "story.yml:2: the catalog has no product 'pro.montly'; did you mean 'pro.monthly'?"),
        ("- renwe", "did you mean 'renew'"), ("- cancel", "no subscription is running"),
        ("- wait: soon", "expected a time"),
        ("- buy: pro.monthly\n- buy: pro.yearly", "story.yml:3: pro.monthly of the same group is still running"),
        ("- trial: coins.100", "has no trial"), ("- wait: 60 years", "the clock must stay between"),
        ("- wait: 2020-01-01", "the clock is already at"), ("- wait: -1 day", "expected a time"),
        ("- wait: 3600", "expected a time"), ("- wait: 30m", "expected a time"),
        ("- trial: pro.monthly\n- expire\n- trial: pro.yearly", "one trial"),
        ("- buy: a\n- wait: 3 years\nproducts: [{id: a, period: daily}]", "500 notifications"),
        (
            "- restore\nnotify: http://me:hunter2@localhost/",
            "story.yml:3: expected an HTTP address without a user or password\n"
        ),
    ])
    func aMistakeIsNamedWithItsLine(steps: String, complaint: String) throws {
        let run = try Workspace(["story.yml": "steps:\n" + steps]).run("receiptwatch mint scenario story.yml --decoded")
        #expect(run.status == 2, "\(run.errors)")
        #expect(run.output == "", "\(run.errors)")
        #expect(run.errors.contains(complaint), "\(run.errors)")
    }
}
