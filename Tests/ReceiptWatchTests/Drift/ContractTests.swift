import ReceiptMint
import ReceiptWire
import Testing

struct ContractTests {
    private func scan(_ records: [JSON], against rules: String, family: String = "apple.verify-response") throws
        -> Workspace.Run
    {
        let contract = #"{"title":"billing","x-family":"\#(family)",\#(rules)}"#
        return try Workspace(["dump": records.map(\.compact).asLines, "c.json": contract]).run(
            "receiptwatch scan dump --contract c.json --format json")
    }

    @Test(arguments: [
        (#""required":["latest_receipt"]"#, "latest_receipt is missing"),
        (#""properties":{"status":{"type":"string"}}"#, "status is of type integer"),
        (#""properties":{"environment":{"enum":["Sandbox"]}}"#, "environment has the value Production"),
        (
            #""properties":{"receipt":{"properties":{"download_id":{"maximum":2147483647}}}}"#,
            "receipt.download_id fails the rule on out-of-range"
        ),
        (
            #""properties":{"latest_receipt_info":{"x-order":"oldest-first"}}"#,
            "latest_receipt_info is in newest-first order"
        ),
        (
            #""additionalProperties":false,"properties":{"status":{},"receipt":{},"latest_receipt_info":{},"pending_renewal_info":{}}"#,
            "environment is a key that is not allowed"
        ),
    ])
    func aBreachIsAnErrorThatNamesTheConsumer(rules: String, breach: String) throws {
        let findings = try scan([Shared.customer.account.verifyResponse], against: rules).findings
        #expect(findings.map { $0["message"]?.string } == ["\(breach), which breaks billing."])
        #expect(findings.first?["severity"]?.string == "error")
        #expect(findings.first?["breaks"] == ["billing"].json)
    }

    @Test func aBreachNeverShowsAFreeValue() throws {
        let run = try scan(
            [Shared.customer.notificationV1(type: "DID_RENEW").setting("password", to: "hunter")],
            against: #""properties":{"password":{"const":"x"}}"#,
            family: "apple.notification-v1")
        #expect(run.status == 1)
        #expect(!run.output.contains("hunter"))
    }

    @Test func aMistakeInAContractNamesItsPlace() throws {
        let run = try scan([], against: #""properties":{"status":{"x-order":"newest-first"}}"#)
        #expect(run.status == 2)
        #expect(run.errors.contains("c.json: at /properties/status/x-order: 'status' is not a list of purchases"))
    }

    @Test func aProfileMadeWithoutAContractCannotVouchForIt() throws {
        let workspace = try Workspace([
            "dump": Shared.record("apple.verify-response"),
            "c.json": #"{"title":"billing","x-family":"apple.verify-response"}"#,
        ])
        let drift = "receiptwatch drift p --contract c.json"
        #expect(
            try workspace.run("receiptwatch scan dump --profile p; \(drift)").output.contains(
                "Could not judge the contract of billing"))
        #expect(
            try !workspace.run("receiptwatch scan dump --profile p --contract c.json; \(drift)").output.contains(
                "contract of"))
    }

    @Test(arguments: [
        ("at-least: 1, max-age: 1", 0, ""),
        (
            "at-least: 2", 1,
            "1 record of apple.notification-v2 in production with notificationType REFUND came on 2026-11-20"
        ),
        ("max-age: 0", 1, "is of 2026-11-20, and one at most 0 days old is expected"),
        ("environment: sandbox, max-age: 9", 1, "There is no dated record"),
        ("at-laest: 1", 2, "receiptwatch.yml:3: unknown key 'at-laest'; did you mean 'at-least'?"),
    ])
    func expectationsAreJudged(rules: String, status: Int32, message: String) throws {
        let workspace = try Workspace([
            "dump": [
                Shared.customer.refunded.notification().compact,
                Shared.customer.notification().compact,
            ]
            .asLines,
            "receiptwatch.yml":
                "now: 2026-11-21\nexpect:\n  - {family: apple.notification-v2, where: {notificationType: REFUND}, \(rules)}\n",
        ])
        let run = try workspace.run("receiptwatch drift dump 2>&1")
        #expect(run.status == status, "\(run.output)")
        #expect((message.isEmpty || run.output.contains(message)), "\(run.output)")
    }
}
