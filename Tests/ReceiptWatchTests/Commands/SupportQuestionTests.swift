import ReceiptMint
import ReceiptWire
import Testing

/// What `inspect` and `normalize` tell of one customer's record.
struct SupportQuestionTests {
    private func markedLines(_ mint: String) throws -> [String] {
        let run = try Workspace.withRoot().run(
            "receiptwatch mint \(mint) --root root --now 2026-11-20 | receiptwatch inspect - --trust root.pem")
        return run.output.split(separator: "\n").filter { $0.contains("<--") && !$0.contains("unusual") }
            .map { $0.split(separator: " ").joined(separator: " ") }
    }

    @Test func inspectMarksTheVeryItemThatDeviates() throws {
        let lines = try markedLines(
            #"apple.verify-response --set 'receipt.in_app[1].quantity:=1' --unset receipt.application_version"#)
        #expect(lines == ["quantity 1 <-- type-changed", "application_version (absent) <-- missing-field"])
    }

    @Test func inspectMarksTheFieldsOfABreachInBothDocuments() throws {
        let lines = try markedLines("apple.notification-v2 --set data.signedTransactionInfo.environment=Sandbox")
        #expect(
            lines == [
                #"environment "Production" <-- breaks environments-differ"#,
                #"environment "Sandbox" <-- breaks environments-differ"#,
            ])
        #expect(
            try markedLines("apple.transaction --unset currency").last
                == "currency (absent) <-- breaks price-without-currency")
    }

    @Test(arguments: [
        ("apple.renewal-info --set expirationIntent=2", "2  (billing error)"),
        ("apple.verify-response --set status=21007", "21007  (a sandbox receipt was sent to production)"),
        ("google.notification --set subscriptionNotification.notificationType=13", "13  (SUBSCRIPTION_EXPIRED)"),
    ])
    func inspectSaysWhatACodeMeans(mint: String, wanted: String) throws {
        #expect(
            try Workspace().run("receiptwatch mint \(mint) --decoded | receiptwatch inspect -").output.contains(wanted))
    }

    @Test func inspectFindsARowByItsID() throws {
        func rows(_ ids: Int...) -> String {
            ids.map { (["id": $0, "body": Shared.customer.transaction] as JSON).compact }.asLines
        }
        let workspace = try Workspace(["export/a.jsonl": rows(1, 2), "export/b.jsonl": rows(3, 4)])
        #expect(
            try workspace.run("receiptwatch inspect export --id-column id --id 4").output.contains(
                "export/b.jsonl:2 id 4"))
        #expect(
            try workspace.run("receiptwatch inspect export --id-column id --id 5").errors.contains(
                "no row has '5' in id"))
    }

    @Test func normalizeTellsTheEvent() throws {
        let payload = Shared.customer.notification(of: .resubscribed)
        let row: JSON = [
            "at": "2026-11-01T00:00:05Z", "user": 7,
            "body": try Shared.mint.seal(payload, as: FamilyName.notificationV2),
        ]
        let workspace = try Workspace(["dump": row.compact])
        let line = try workspace.run("receiptwatch normalize dump --trust root.pem --time-column at --keep user").json
        #expect(line["received_at"] == "2026-11-01T00:00:05.000Z".json)
        #expect(line["signed_date"] == Shared.customer.account.now.json)
        #expect(line["notification_type"] == "SUBSCRIBED".json)
        #expect(line["notification_subtype"] == "RESUBSCRIBE".json)
        #expect(line["notification_id"] == payload["notificationUUID"])
        #expect(line["kept"] == ["user": 7])
        let table = try workspace.run("receiptwatch normalize dump --trust root.pem --keep user --format csv").output
        #expect(table.split(whereSeparator: \.isNewline).map { $0.split(separator: ",").last } == ["kept.user", "7"])
        #expect(try workspace.run("receiptwatch normalize dump --keep usr").errors.contains("for --keep"))
    }

    @Test func anItemThatIsNotGrantedYetIsNoPaidPurchase() {
        let deferred = Shared.customer.playSubscriptionV2.changing("lineItems") { items in
            ((items?.array ?? []) + [
                ["productId": "pro.yearly", "autoRenewingPlan": ["autoRenewEnabled": true] as JSON]
            ]).json
        }
        let transactions = read(deferred).receipt?.transactions ?? []
        #expect(transactions.map { $0.text(.paymentState) } == ["paid", "pending"])
        #expect(transactions.last?.text(.transactionID) == nil)
    }
}
