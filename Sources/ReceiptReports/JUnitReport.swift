import ReceiptFindings
import ReceiptWire

extension Report {
    /// JUnit XML for a CI server: a failed case for each finding that fails the run, and an error for each problem.
    package var junit: String {
        let cases =
            [Self.testCase("scope", in: "receiptwatch", "<system-out>\(text: headline)</system-out>")]
            + problems.map { Self.testCase($0, in: "problem", "<error message=\"\(text: $0)\"/>") }
            + findings.map(testCase)
            + gaps.map { Self.testCase($0, in: "gap", "<skipped/>") }
        let counts: Markup = """
            name="receiptwatch" tests="\(cases.count)" failures="\(findings.count(where: fails))" errors="\(problems.count)"
            """
        let document: Markup = """
            <?xml version="1.0" encoding="UTF-8"?>
            <testsuites \(counts)>
              <testsuite \(counts) skipped="\(gaps.count)">
            \(cases)  </testsuite>
            </testsuites>

            """
        return document.text
    }

    private func testCase(for finding: Finding) -> Markup {
        let sentences =
            [finding.message] + finding.elaboration + [finding.extent].compactMap(\.self)
            + finding.guidance + finding.examples.map(\.description)
        let lines = sentences.map { line -> Markup in "\(text: line)\n" }
        return Self.testCase(
            "\(finding.subject.title) [\(finding.id)]", in: finding.subject.family ?? "receiptwatch",
            fails(finding)
                ? "<failure type=\"\(text: finding.severity.rawValue)\" message=\"\(text: finding.message)\">\(lines)</failure>"
                : "<system-out>\(lines)</system-out>")
    }

    private static func testCase(_ name: String, in group: String, _ body: Markup) -> Markup {
        "    <testcase classname=\"\(text: group)\" name=\"\(text: name)\">\(body)</testcase>\n"
    }
}
