import ReceiptFindings
import ReceiptWire

extension Report {
    /// The text format of the node exporter's textfile collector.
    package var prometheus: String {
        let open = findings.filter(\.isOpen)
        let gauges = [
            Gauge("complete", "1 if the job was done in full.", problems.isEmpty ? 1 : 0),
            Gauge("failing_findings", "Findings that fail the run.", findings.count(where: fails)),
            Gauge("news", "What is different since the last run.", news?.count),
            Gauge("unjudged", "Things that could not be judged or checked.", gaps.count),
            Gauge("run_day_timestamp_seconds", "The start of the day of the run.", today.number * 86_400),
            Gauge(
                "newest_day_timestamp_seconds", "The start of the newest day with records.",
                period.map { $0.upperBound.number * 86_400 }),
            Gauge(
                name: "records", help: "Records by verdict.", samples: verdicts.map { (["verdict": $0.name], $0.count) }
            ),
            Gauge(
                name: "findings", help: "Open findings by severity.",
                samples: Severity.allCases.map { severity in
                    (["severity": severity.rawValue], open.count { $0.severity == severity })
                }),
            Gauge(
                name: "finding_records", help: "Records affected by each open finding.",
                samples: open.map { ($0.labels, $0.count) }),
        ]
        let share = Gauge(
            "fixture_coverage_permille", "Thousandths of production that the fixtures cover.",
            coverage.map { Int($0.share * 1000) })
        return (gauges + [share]).map(\.text).joined()
    }
}

private struct Gauge {
    typealias Labels = KeyValuePairs<String, String?>

    let name: String
    let help: String
    let samples: [(labels: Labels, value: Int)]

    var text: String {
        let lines = samples.map { labels, value in
            let pairs = labels.compactMap { key, text in text.map { "\(key)=\"\(Self.escaped($0))\"" } }
            return "receiptwatch_\(name)\(pairs.isEmpty ? "" : "{\(pairs.joined(separator: ","))}") \(value)\n"
        }
        return lines.isEmpty
            ? "" : "# HELP receiptwatch_\(name) \(help)\n# TYPE receiptwatch_\(name) gauge\n" + lines.joined()
    }

    private static func escaped(_ text: String) -> String {
        text.printable.unicodeScalars.map { $0 == "\\" || $0 == "\"" ? "\\\($0)" : String($0) }.joined()
    }
}

extension Gauge {
    init(_ name: String, _ help: String, _ value: Int?) {
        self.init(name: name, help: help, samples: value.map { [([:] as Labels, $0)] } ?? [])
    }
}

extension Finding {
    fileprivate var labels: Gauge.Labels {
        [
            "id": id, "kind": subject.kind.id, "severity": severity.rawValue, "family": subject.family,
            "path": subject.path, "product": product,
        ]
    }
}
