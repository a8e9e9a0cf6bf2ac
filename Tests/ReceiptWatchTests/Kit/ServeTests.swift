import ReceiptStoreClients
import ReceiptWire
import Testing

struct ServeTests {
    /// `start` leaves a server's address in `$S`. `call` prints a reply as a line of its status and body.
    private static let prelude: String = #"""
        trap 'kill $(jobs -p)' EXIT
        start() { rm -f ready; mkfifo ready; receiptwatch serve --root root --now 2026-11-20 "$@" >ready & read -r _ _ S <ready; }
        call() {
            local body; body=$(curl -s --noproxy '*' -w '\n%{http_code}' -X "$1" "$S$2" --data-binary "${3-}" "${@:4}")
            local text=${body%$'\n'*}; echo "{\"http\":${body##*$'\n'},\"body\":${text:-null}}"
        }
        verify() { call POST "$1/verifyReceipt" "{\"receipt-data\":\"$2\"${3-}}"; }
        mint() { receiptwatch mint --root root --now 2026-11-20 "$@"; }
        field() { grep -o "\"$1\":\"[^\"]*" | tail -1 | cut -d'"' -f4; }

        """#

    private let workspace: Workspace

    init() throws { workspace = try .withRoot(["ann.yml": "steps: [buy: pro.monthly, renew]"]) }

    private func replies(to script: String) throws -> [(http: Int?, body: JSON)] {
        let run = try workspace.run(Self.prelude + script)
        #expect(run.errors == "")
        return try run.jsonLines.map { ($0["http"]?.integer, $0["body"] ?? .null) }
    }

    @Test func aRefusedAddressIsNotQuotedWithItsPassword() throws {
        let run = try Workspace().run("receiptwatch serve --notify http://me:hunter2@localhost/")
        #expect(run.status == 2)
        #expect(run.errors.contains("--notify: expected an HTTP address") && !run.errors.contains("hunter2"))
    }

    @Test func verifyReceiptAnswersWithApplesStatusCodes() throws {
        let forged = try workspace.run(
            "receiptwatch mint root --output other >&2; receiptwatch mint apple.app-receipt --root other")
        let replies = try replies(
            to: """
                start --shared-secret s3cret; live=$(mint apple.app-receipt); test=$(mint apple.app-receipt --environment sandbox)
                right=',"password":"s3cret"'
                call GET /verifyReceipt; call POST /verifyReceipt '{'; call POST /verifyReceipt '{}'; verify '' "${live:0:900}"
                verify '' "${live//+/ }"; verify '' "$(mint apple.transaction)"; verify '' \(forged.output.dropLast())
                verify '' $live; verify '' $live ',"password":"no"'; verify '' $test $right; verify /sandbox $live $right
                verify '' $live $right; verify /sandbox $test $right; verify '' $(mint apple.app-receipt --product coins.100)
                verify '' $(mint apple.transaction-receipt) $right
                verify '' $(receiptwatch mint apple.transaction-receipt --root root --now 2025-01-01) $right
                """)
        #expect(
            replies.map { $0.body["status"]?.integer } == [
                21000, 21000, 21002, 21002, 21002, 21002, 21003, 21004, 21004, 21007, 21008, 0, 0, 0, 0, 21006,
            ])
        #expect(replies.allSatisfy { $0.http == 200 })
        #expect(replies.allSatisfy { read($0.body).verdict == .conforms })
        #expect(replies[11].body["pending_renewal_info"]?.array?.count == 1)
    }

    @Test func anOldReceiptIsAnsweredFromTheScenariosPresent() throws {
        let replies = try replies(
            to: """
                start --scenario ann.yml; receipt=$(receiptwatch mint scenario ann.yml --root root --now 2026-11-20 | sed -n 1p)
                call POST /control/scenarios/ann/clock '{"advance":"2 months"}'
                verify '' $receipt; verify '' $receipt ',"exclude-old-transactions":true'
                """)
        #expect(replies[0].body["now"]?.string == "2027-01-20T00:00:00.000Z")
        #expect(replies[1].body["receipt"]?["in_app"]?.array?.count == 2)
        #expect(replies.dropFirst().map { $0.body["latest_receipt_info"]?.array?.count } == [4, 1])
        #expect(read(replies[1].body).receipt?.nested.first?.receipt.transactions.count == 4)
    }

    @Test func theServerAPIAnswersFromTheScenario() throws {
        let replies = try replies(
            to: """
                start; id=$(call PUT /control/scenarios/bo '[buy: coins.100, buy: pro.monthly, wait: 21 months, refund]' | field transaction_id)
                call GET /inApps/v1/transactions/$id; call GET /inApps/v1/subscriptions/$id; call GET /inApps/v2/refund/lookup/$id
                for query in '' revision=20 productType=CONSUMABLE revoked=true; do call GET "/inApps/v2/history/$id?$query"; done
                call GET "/inApps/v1/history/$id?productType=CONSUMABLE"
                call GET "/inApps/v2/history/$id?sort=UP"; call GET /sandbox/inApps/v1/transactions/$id; call GET /inApps/v1/transactions/x
                """)
        #expect(replies.allSatisfy { read($0.body).receipt?.family.name == "apple.server-api" })
        #expect(replies.allSatisfy { read($0.body).verdict == .conforms })
        #expect(replies[1].body["data"]?.array?[0]["lastTransactions"]?.array?[0]["status"]?.integer == 5)
        #expect(replies[2...7].map { $0.body["signedTransactions"]?.array?.count } == [1, 20, 3, 1, 1, 0])
        #expect(replies[3...4].map { $0.body["hasMore"]?.boolean } == [true, false])
        #expect(
            replies[8...].map { [$0.http, $0.body["errorCode"]?.integer] } == [
                [400, 4_000_021], [404, 4_040_010], [400, 4_000_006],
            ])
    }

    @Test func anAppTransactionIDIsTakenWhereverAppleTakesIt() throws {
        let replies = try replies(
            to: """
                start --scenario ann.yml; id=$(receiptwatch mint scenario ann.yml --decoded | field appTransactionId)
                for route in v1/subscriptions v2/history v2/refund/lookup v1/transactions/appTransactions v1/transactions; do
                    call GET /inApps/$route/$id
                done
                """)
        #expect(replies.map(\.http) == [200, 200, 200, 200, 400])
        #expect(read(replies[3].body).receipt?.nested.first?.receipt.family.name == "apple.app-transaction")
        #expect(replies[4].body["errorCode"]?.integer == 4_000_048)
    }

    @Test func aKeptRevisionBringsWhatChangedSince() throws {
        let replies = try replies(
            to: """
                start; id=$(call PUT /control/scenarios/bo '[buy: coins.100, buy: pro.monthly]' | field transaction_id)
                kept=$(call GET /inApps/v2/history/$id | field revision); call GET /inApps/v2/history/$id?revision=$kept
                call POST /control/scenarios/bo/steps '[refund: coins.100, renew]' >/dev/null
                call GET /inApps/v2/history/$id?revision=$kept
                """)
        #expect(
            replies.map { read($0.body).receipt?.transactions.map { $0.text(.productID) } } == [
                [], ["coins.100", "pro.monthly"],
            ])
    }

    @Test func advancingTheClockPostsWhatFallsDue() throws {
        try workspace.write("hook.yml", "- {path: /hook, status: 500, times: 1}\n- {path: /hook, status: 200}")
        let replies = try replies(
            to: """
                start --stubs hook.yml; receiver=$S; start --scenario ann.yml --notify $receiver/hook
                call POST /control/scenarios/ann/steps '[cancel, wait: 1 year]'; call POST /control/scenarios/ann/steps '[buy: pro.monthly, renwe]'
                call GET /control/scenarios/ann; S=$receiver; call GET '/control/requests?method=POST&path=/hook'
                """)
        let sent = try #require(replies[0].body["notifications"]?.array)
        #expect(
            sent.map { "\($0["type"]?.string ?? "") \($0["status"]?.integer ?? 0)" } == [
                "DID_CHANGE_RENEWAL_STATUS 500", "EXPIRED 200",
            ])
        #expect(replies[1].http == 400)
        #expect(replies[2].body["transactions"]?.array?.count == 2)
        #expect(replies[3].body["requests"]?.array?.map { $0["body"] } == sent.map { $0["body"] })
        #expect(sent.allSatisfy { read($0["body"] ?? .null).signature?.state == .valid })
    }

    @Test func stubsOverrideByMethodPathAndQuery() throws {
        try workspace.write("stubs/down.json", #"{"status":21005}"#)
        try workspace.write(
            "stubs/list.yml",
            """
            stubs:
              - {method: post, path: /verifyReceipt, fixture: down.json, times: 1}
              - {path: /inApps/v2/history/*, query: {sort: DESCENDING}, status: 429, body: '{"errorCode":4290000}'}
              - {path: /sandbox/verifyReceipt, delay: 60}
            """)
        let replies = try replies(
            to: """
                start --stubs stubs/list.yml; verify '' x ',"password":"s3cret"'; verify '' x
                call GET '/inApps/v2/history/1?sort=DESCENDING&revision=0'; call GET /inApps/v2/history/1
                call GET /control/requests; call GET '/control/requests?path=/verifyReceipt'
                curl -s --noproxy '*' --max-time 0.3 $S/sandbox/verifyReceipt; echo "{\\"http\\":$?}"
                """)
        #expect(replies.prefix(2).map { $0.body["status"]?.integer } == [21005, 21002])
        #expect(replies[2...3].map(\.http) == [429, 404])
        #expect(replies[4].body["requests"]?.array?.map { $0["stubbed"]?.boolean } == [true, false, true, false])
        #expect(replies[5].body["count"]?.integer == 2)
        #expect(!replies[5].body.compact.contains("s3cret"))
        #expect(replies[6].http == 28, "curl's status for a timeout")
    }

    @Test func whatComesOverHTTPIsKeptInBounds() throws {
        try workspace.write("large", [UInt8](repeating: .space, count: (4 << 20) + 1))
        let replies = try replies(
            to: """
                start; call POST /verifyReceipt @large; call POST /verifyReceipt @large -H 'Transfer-Encoding: chunked'
                for body in 'catalog: ann.yml' 'stubs: [{path: /a, fixture: ann.yml}]' 'notify: http://elsewhere.invalid/' '' \\
                    'stubs: [{path: /verify*, status: 500}]'; do
                    call PUT /control/scenarios/a "$body"
                done
                call PUT /control/scenarios/a '' -H 'Origin: null'; call GET /scenarios/a/verifyReceipt; call PUT /control/scenarios/a 'steps: []'
                echo "{\\"body\\":\\"$S\\"}"
                """)
        #expect(replies.compactMap(\.http) == [413, 413, 400, 400, 400, 400, 400, 403, 404, 201])
        #expect(replies.last?.body.string?.hasPrefix("http://127.0.0.1:") == true)
    }

    @Test func aHundredClientsDoNotDisturbEachOther() throws {
        let replies = try replies(
            to: """
                start
                client() {
                    receipt=$(call PUT /control/scenarios/c$1 '[buy: pro.monthly]' | field receipt)
                    call POST /control/scenarios/c$1/clock "advance: $(($1 % 3)) months" >/dev/null
                    verify '' $receipt; call GET /control/scenarios/c$1/requests
                }
                (for number in {100..199}; do client $number >client-$number & done; wait); cat client-*
                """)
        try #require(replies.count == 200)
        for (number, place) in zip(100..., stride(from: 0, to: 200, by: 2)) {
            #expect(replies[place].body["latest_receipt_info"]?.array?.count == 1 + number % 3)
            #expect(replies[place + 1].body["requests"]?.array?.map { $0["scenario"]?.string } == ["c\(number)"])
        }
    }

    @Test func aPortInUseIsAnError() throws {
        let run = try workspace.run(Self.prelude + "start; receiptwatch serve --root root --port ${S##*:}")
        #expect(run.status == 2)
        #expect(run.errors.contains("cannot listen on 127.0.0.1"))
    }
}
