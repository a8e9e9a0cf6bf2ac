import ReceiptFormats
import ReceiptSchemas
import ReceiptWire

/// The fields of one document as `inspect` lists them, with what each code means and what is wrong with each.
struct FieldListing {
    private static let longestValue: Int = 100
    private static let widestName: Int = 40

    private let document: Receipt
    private let marks: FieldMarks
    /// By the place on the tape of the value, or for a missing field of its object.
    private let deviations: [Int: [Deviation]]

    private struct Child {
        let name: String
        /// Nil for a field that should be there.
        let value: Value?
        /// Nil if the schema does not name it.
        let named: Field?
    }

    init(document: Receipt, marks: FieldMarks) {
        self.document = document
        self.marks = marks
        let classification = document.classification
        // What is wrong with a nested document's envelope only shows once that is opened.
        let unopened = classification.nested.flatMap { nested in
            let isOpened = document.nested.contains { $0.field == nested.field && $0.entity == nested.entity }
            let own = document.deviations.listed.filter { $0.path == document.family.fields[nested.field].path }
            return own.filter { !isOpened || !$0.kind.isUnreadable }.map { (index: nested.value.index, deviation: $0) }
        }
        deviations = Dictionary(grouping: classification.deviatingValues + unopened, by: \.index).mapValues {
            $0.map(\.deviation)
        }
    }

    private var family: Family { document.family }

    var lines: [String] {
        let root = document.classification.root
        return lines(of: root, as: family.root, within: [root.index])
    }

    private func lines(of container: Value, as field: Field?, within containers: [Int]) -> [String] {
        let field = field?.repeats.map { family.fields[$0] } ?? field
        let children = children(of: container, as: field, within: containers)
        let mapValues = field?.mapValues.map { family.fields[$0] }
        let indent = String(repeating: "  ", count: containers.count)
        let width = indent.count + min(children.map(\.name.count).max() ?? 0, Self.widestName)
        return children.flatMap { child -> [String] in
            let described = child.named ?? mapValues
            let name = mapValues == nil ? child.name : child.name.maskedIfData
            let label = indent + (child.named != nil ? child.name : name.looksPrivate ? .mask : name)
            let faults = faults(of: child, as: described, within: containers)
            let unknown = described == nil && field != nil ? "  (unknown)" : ""
            let mark = unknown + (faults.isEmpty ? "" : "  <-- " + faults.joined(separator: "; "))
            guard let value = child.value else { return [label.padded(to: width) + "  (absent)" + mark] }
            let isSecret = isSecret(value, of: child, as: described)
            if value.isContainer, !value.isEmpty, !isSecret, described?.documents.isEmpty ?? true {
                return [label + mark] + lines(of: value, as: described, within: containers + [value.index])
            }
            return [
                label.padded(to: width) + "  " + (isSecret ? "(secret, not shown)" : shown(value, as: described)) + mark
            ]
        }
    }

    private func children(of container: Value, as field: Field?, within containers: [Int]) -> [Child] {
        let items = field?.items.map { family.fields[$0] }
        let present =
            container.elements.enumerated().map { Child(name: "[\($0)]", value: $1, named: items) }
            + container.members.map { key, value in
                Child(name: key.text, value: value, named: field.flatMap { family.member(of: $0, named: key) })
            }
        let presentIDs = Set(present.compactMap(\.named?.id))
        let absent = (field?.members ?? []).filter { !presentIDs.contains($0) }.map {
            Child(name: family.fields[$0].name, value: nil, named: family.fields[$0])
        }
        return present + absent.filter { !faults(of: $0, as: $0.named, within: containers).isEmpty }
    }

    private func faults(of child: Child, as field: Field?, within containers: [Int]) -> [String] {
        guard let field, let index = child.value?.index ?? containers.last else { return [] }
        let own = (deviations[index] ?? []).filter { $0.path == field.path }.map(\.kind.name)
        return own + marks.marks(of: field, in: document, within: containers + [index])
    }

    private func isSecret(_ value: Value, of child: Child, as field: Field?) -> Bool {
        let text = value.isContainer ? "" : value.text
        guard field?.sensitivity != .secret else { return true }
        return child.named == nil
            ? child.name.mentionsPassword || FieldName(child.name).hides(text) : text.holdsEmailAddress
    }

    private func shown(_ value: Value, as field: Field?) -> String {
        if let field, !field.documents.isEmpty { return "(a nested document)" }
        let text = (value.kind == .string || value.isContainer ? value.json.compact : value.text).shortened(
            to: Self.longestValue)
        guard let field else { return text }
        let isEpoch = field.spellings.contains(.millis) || field.spellings.contains(.millisText)
        let summary = field.summary.map { $0.hasSuffix(".") ? String($0.dropLast()) : $0 }
        let notes = [
            isEpoch ? Instant(value)?.description : meaning(of: value, in: field) ?? summary,
            field.attribute.flatMap { field.name == String($0) ? nil : "attribute \($0)" },
        ].compactMap(\.self)
        return text + (notes.isEmpty ? "" : "  (\(notes.joined(separator: "; ")))")
    }

    /// What a code stands for. A word speaks for itself.
    private func meaning(of value: Value, in field: Field) -> String? {
        guard value.integer != nil, let constant = field.constants.first(where: { $0.text == value.text }) else {
            return nil
        }
        guard let word = family.meaning(of: constant), constant.summary == nil else { return constant.summary }
        // The store's own names are in capitals, and are what its documentation is searched by.
        return word == word.lowercased() ? word.replacing("_", with: " ") : word
    }
}

extension Deviation.Kind {
    fileprivate var isUnreadable: Bool { if case .unreadable = self { true } else { false } }
}
