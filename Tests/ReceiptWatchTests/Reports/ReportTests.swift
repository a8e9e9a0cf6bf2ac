import Foundation
import ReceiptFindings
import ReceiptMint
import ReceiptReports
import ReceiptSchemas
import ReceiptWire
import Testing

struct ReportTests {
    private static let hostile: String = "<img src=x onerror=document.title=1>\"`]]>\u{1B}\\ @here"

    /// An error, a warning with hostile text, a resolved warning and an accepted one.
    private func report() throws -> Report {
        var days = Days()
        let transaction = Shared.customer.transaction
        let response = Shared.customer.account.verifyResponse
        try days.add(3, (response, 20), (transaction.setting("tier", to: 9), 20))
        try days.add(7, (response, 20), (transaction, 20))
        let changed = [
            transaction.setting("quantity", to: "1"),
            response.setting("<img src=x onerror=alert(1)>", to: 1).removing("environment"),
        ]
        try days.add(3, changed.map { ($0.compact, 20) }, segment: Self.hostile, advancing: false)
        try days.add(3, [(transaction.compact, 20)], segment: "4.1")
        var report = days.report
        report.trends = Trends(of: days.profile, schemas: Shared.schemas)
        let vanished = try #require(
            report.findings.first { $0.subject.kind == .fieldVanished || $0.subject.kind == .missingField })
        report.apply(
            [Acceptance(id: vanished.id, reason: Self.hostile, date: days.today)],
            searched: Set(Finding.Category.allCases))
        return report
    }

    @Test func jsonFollowsThePublishedSchema() throws {
        let schema = try JSON(
            parsing: Bytes(Data(contentsOf: Workspace.project.appending(path: "docs/report.schema.json"))))
        let document = try Document.json(report().json.compact.utf8Bytes)
        #expect(try Validator(schema).deviations(of: document.root).listed.map(\.path) == [])
    }

    @Test func junitIsWellFormedAndFailsWhatFails() throws {
        let report = try report()
        let script =
            "import xml.etree.ElementTree as x; r = x.parse('r.xml'); print(len(r.findall('.//failure')), r.getroot().get('failures'), r.findall('.//img'))"
        #expect(try Workspace(["r.xml": report.junit]).run("\(Workspace.python) -c \"\(script)\"").output == "2 2 []\n")
    }

    @Test func prometheusHasOneWellFormedLineASample() throws {
        let lines = try report().prometheus.split(separator: "\n").filter { !$0.hasPrefix("#") }
        #expect(
            lines.allSatisfy { $0.wholeMatch(of: /receiptwatch_\w+(\{(\w+="([^"\\]|\\["\\])*",?)+\})? \d+/) != nil })
        #expect(lines.contains("receiptwatch_failing_findings 2"))
        #expect(Set(lines).count == lines.count)
    }

    @Test func markdownIsShortAndItsTextStaysText() throws {
        let text = try report().markdown(showsAll: true)
        let outsideCode = text.split(separator: "`", omittingEmptySubsequences: false).enumerated().filter {
            $0.offset % 2 == 0
        }.map(\.element).joined()
        #expect(!outsideCode.contains { "<>[]@\\\u{1B}".contains($0) })
        #expect(text.contains("`@here`"))
        #expect(try report().markdown(showsAll: false).count < 2000)
    }

    @Test func aYearOfRestlessTrafficStaysUnderTwoMegabytes() throws {
        var report = try report()
        var random = SeededRandom(seed: 7)
        let year = Days.first.advanced(by: -352)...Days.first.advanced(by: 12)
        func noise() -> [Day: Share] { year.reduce(into: [:]) { $0[$1] = Share(random.number(in: 0..<7), of: 6) } }
        var finding = try #require(report.findings.first)
        report.period = year
        finding.firstSeen = year.lowerBound
        finding.evidence.days = noise()
        report.findings = Array(repeating: finding, count: 2000)
        for family in Shared.schemas.families {
            report.trends.presence[family.name] = family.fields.map { Trends.Line(name: $0.path, days: noise()) }
            report.trends.versions[family.name] = family.versions.map { Trends.Line(name: $0.id, days: noise()) }
        }
        #expect(HTMLReport(report).text.utf8.count < 2_000_000)
    }

    private static let browser: String? = ["/usr/bin/chromium", "/Applications/Chromium.app/Contents/MacOS/Chromium"]
        .first(where: FileManager.default.isExecutableFile)

    @Test(.enabled(if: browser != nil, "Chromium is not installed"), arguments: [false, true])
    func thePageWorksInABrowser(isDark: Bool) throws {
        let probe = """
            <script>
            const shown = () => [...document.querySelectorAll(".card")].filter(card => card.offsetHeight).length;
            const choose = (name, value) => {
              filters[name].value = value;
              filters[name].dispatchEvent(new Event("change", {bubbles: true}));
              return shown();
            };
            parent.postMessage(JSON.stringify({
              overflow: document.documentElement.scrollWidth > innerWidth, injected: document.images.length,
              requests: performance.getEntriesByType("resource").length, marks: document.querySelectorAll(".mark").length,
              isDark: parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 128,
              counts: [shown(), choose("state", "resolved"), choose("state", ""), choose("family", "apple.verify-response"), choose("state", "resolved")],
              saysNothingMatches: !document.getElementById("nothing").hidden,
            }), "*");
            </script>
            """
        let phone =
            #"<script>onmessage = event => document.title = event.data</script><iframe src="page.html" width="360"></iframe>"#
        let workspace = try Workspace(["page.html": HTMLReport(try report()).text + probe, "phone.html": phone])
        let run = try workspace.run(
            """
            timeout 120 '\(Self.browser ?? "")' --headless --no-sandbox --disable-gpu --user-data-dir=browser --disable-background-networking \
                --host-resolver-rules='MAP * ~NOTFOUND' --blink-settings=preferredColorScheme=\(isDark ? 0 : 1) \
                --virtual-time-budget=5000 --dump-dom "file://$PWD/phone.html" | grep -o '{"overflow.*}'
            """)
        let expected: JSON = [
            "overflow": false, "injected": 0, "requests": 0, "marks": 4, "isDark": isDark, "counts": [4, 1, 4, 2, 0],
            "saysNothingMatches": true,
        ]
        #expect(run.output == expected.compact + "\n", "\(try? report().findings.map(\.subject.title) as [String]?)")
    }
}
