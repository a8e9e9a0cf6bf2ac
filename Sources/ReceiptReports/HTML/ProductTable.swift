import ReceiptFindings
import ReceiptWire

/// Store, server and purchases side by side, those with findings first.
struct ProductTable {
    let report: Report

    private static let mostRows: Int = 1000

    var markup: Markup? {
        guard !report.products.isEmpty else { return nil }
        let open = report.findings.filter(\.isOpen)
        let places = Dictionary(open.enumerated().compactMap { place, finding in finding.product.map { ($0, place) } })
        { first, _ in first }
        let ordered = report.products.sorted { places[$0.id, default: .max] < places[$1.id, default: .max] }
        let rows = ordered.prefix(Self.mostRows).map { row -> Markup in
            let finding = places[row.id].map { open[$0] }
            let link: Markup? = finding.map {
                "<a class=\"badge\" href=\"#\(text: $0.id)\">\(text: $0.subject.kind.id)</a>"
            }
            return """
                <tr class="\(text: finding?.severity.rawValue ?? "")"><td><code>\(text: row.id.shortened(to: 120))</code>\(link)</td>\
                \(cell(row.store))\(cell(row.server))<td class="number">\(text: row.purchases?.grouped ?? "not checked")</td></tr>
                """
        }
        let hidden = report.products.count - rows.count
        return """
            <section><h2>Products</h2><div class="panel"><div class="wide"><table class="products">
            <tr><th>Product</th><th>Store</th><th>Server</th><th class="number">Records</th></tr>\(rows)</table></div>\
            \(hidden > 0 ? "<p class=\"muted\">And \(text: hidden.counting("more product")).</p>" : nil)</div></section>
            """
    }

    private func cell(_ summary: String?) -> Markup {
        summary.map { "<td>\(text: $0.shortened(to: 200))</td>" } ?? "<td class=\"absent\">absent</td>"
    }
}
