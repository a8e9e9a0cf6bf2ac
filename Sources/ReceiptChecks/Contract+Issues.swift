import ReceiptFormats
import ReceiptSchemas

extension Contract {
    /// The ways in which a document of its family breaks it.
    func issues(in document: Receipt) -> [RecordIssue] {
        func issue(_ breach: Issue.Breach, at path: String, value: String?) -> RecordIssue {
            RecordIssue(
                issue: .contractBroken(family: family.name, path: path, value: value), detail: .breach(breach),
                isSigned: document.signature.state == .valid, consumers: [consumer])
        }
        var issues = breaches(in: document.classification.root).map {
            issue(.deviation($0.kind), at: $0.path, value: $0.kind.value)
        }
        document.classification.forEachListOrder { field, order in
            let path = family.fields[field].path
            guard let assumed = orders[path], assumed != order else { return }
            issues.append(issue(.order(order), at: path, value: order.rawValue))
        }
        return issues
    }
}
