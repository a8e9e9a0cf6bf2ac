import ReceiptSchemas
import ReceiptWire

/// Applies edits to a draft, and makes up whatever lies on the way to their paths.
package struct Editor {
    package private(set) var draft: Draft
    /// The edited paths that no schema knows, each with a hint at what may have been meant.
    package private(set) var unknownPaths: [(path: String, hint: String)] = []
    private var generator: ValueGenerator

    package init(_ draft: Draft, about customer: Customer) {
        self.draft = draft
        generator = ValueGenerator(for: customer)
    }

    /// Returns whether it changed anything.
    @discardableResult
    package mutating func apply(_ edit: Edit) throws(MintError) -> Bool {
        let before = draft.payload
        draft.payload = try edited(before, at: draft.top, along: edit.steps()[...], by: edit) ?? before
        return draft.payload != before
    }

    private mutating func edited(_ value: JSON?, at place: Place, along steps: ArraySlice<Edit.Step>, by edit: Edit)
        throws(MintError) -> JSON?
    {
        guard let step = steps.first else { return try changed(value, at: place, by: edit) }
        guard value != nil || edit.change != .remove else { return nil }
        guard case .member(let name) = step else { return try editedList(value, at: place, along: steps, by: edit) }
        var object = value ?? invented(at: place) ?? [:]
        guard object.members != nil else { throw MintError("\(edit.path): what comes before '\(name)' is no object") }
        let parent = place.entering(object)
        let member = parent.member(name)
        if member.field == nil, parent.field != nil { try note(unknown: name, in: parent, by: edit) }
        let key = member.field?.name ?? name
        let old = object[key]
        object[key] = try edited(old, at: member, along: steps.dropFirst(), by: edit)
        if edit.change == .duplicate, steps.count == 1, let members = object.members, let twin = object[key] {
            return .object(members + [JSON.Member(key, twin)])
        }
        guard let field = member.field, object[key] != nil else { return object }
        if old == nil { addCompanions(of: field, to: &object, at: parent) }
        if case .text(let text) = edit.change, steps.count == 1, let time = Instant(written: text) {
            for twin in parent.twins(of: field) where object[twin.name] != nil {
                object[twin.name] = twin.timeSpelling.map { generator.value($0, replacing: time.json) }
            }
        }
        return object
    }

    /// Some fields require others, and a date in Apple's older formats never comes without its twins.
    private mutating func addCompanions(of field: Field, to object: inout JSON, at place: Place) {
        let required = place.field?.membersRequired(beside: field.id).map { place.family.fields[$0] } ?? []
        for companion in required + place.twins(of: field) where object[companion.name] == nil {
            object[companion.name] = generator.value(for: companion, of: place.family)
        }
    }

    private mutating func editedList(_ value: JSON?, at place: Place, along steps: ArraySlice<Edit.Step>, by edit: Edit)
        throws(MintError) -> JSON?
    {
        guard let items = (value ?? .array([])).array else {
            throw MintError("\(edit.path): what comes before [ is no list")
        }
        let slots: [JSON?] = items.isEmpty ? [nil] : items
        if case .item(let index) = steps.first, index >= slots.count {
            throw MintError("\(edit.path): the list has \(items.count.counting("item")), and the first is [0]")
        }
        var results: [JSON?] = []
        for (index, item) in slots.enumerated() {
            let isChosen = steps.first == .every || steps.first == .item(index)
            results.append(isChosen ? try edited(item, at: place.item, along: steps.dropFirst(), by: edit) : item)
        }
        return .array(results.compactMap(\.self))
    }

    private mutating func changed(_ old: JSON?, at place: Place, by edit: Edit) throws(MintError) -> JSON? {
        switch edit.change {
        case .remove:
            return nil
        case .add, .duplicate:
            let isBlank = old == nil || old == .null || old?.string == ""
            return isBlank ? invented(at: place) ?? generator.value(.text) : old
        case .text(let text):
            return try value(written: text, at: place, by: edit)
        case .json(let json):
            return json
        case .spelling(let spelling):
            let fitting = [old, invented(at: place)].compactMap(\.self).first { place.spelling(of: $0) == spelling }
            return fitting ?? generator.value(spelling, replacing: old)
        case .width(let count):
            return generator.digits(count).json
        case .type(let type, let spelling):
            guard let value = generator.value(ofType: type, spelled: spelling, replacing: old) else {
                throw MintError("\(edit.path): a value of the type \(type.name) cannot be made up")
            }
            return value
        case .order(let order):
            return old?.array.map { .array(Self.purchases($0, in: order, at: place.item)) }
        }
    }

    /// Only JSON's own marks, such as quotes, give a field a type that is not its own.
    private mutating func value(written text: String, at place: Place, by edit: Edit) throws(MintError) -> JSON {
        guard let field = place.field else { return (try? JSON(parsing: text.utf8Bytes)) ?? text.json }
        if let time = Instant(written: text), let spelling = field.timeSpelling {
            return generator.value(spelling, replacing: time.json)
        }
        let value = field.scalar(text)
        let type = (try? Document.json(value.compact.utf8Bytes)).map { JSONType($0.root) } ?? .string
        guard field.types.admits(type) || type == .null || text.first.map("\"{[".contains) == true else {
            throw MintError(
                "\(edit.path): expected \(field.types.choices.map(\.name).listed("or")), not '\(text)'; PATH:=JSON forces another type"
            )
        }
        return value
    }

    private mutating func invented(at place: Place) -> JSON? {
        guard let field = place.field else { return nil }
        guard let inner = field.documents.first.flatMap({ place.schemas[$0] }) else {
            return field.items == nil
                ? generator.value(for: field, of: place.family) : invented(at: place.item).map { [$0].json }
        }
        return generator.customer.draft(of: inner, in: place.schemas).payload
    }

    private mutating func note(unknown name: String, in parent: Place, by edit: Edit) throws(MintError) {
        let hint = name.suggestion(among: parent.members.map(\.name))
        guard parent.family.envelope != .pkcs7 || UInt32(name) != nil else {
            throw MintError("\(edit.path): expected an attribute's name or number, not '\(name)'\(hint)")
        }
        if !unknownPaths.contains(where: { $0.path == edit.path }) { unknownPaths.append((edit.path, hint)) }
    }

    private static func purchases(_ items: [JSON], in order: ListOrder, at place: Place) -> [JSON] {
        let names = place.members.filter { $0.role == .purchaseDate }.map(\.name)
        func date(of item: JSON) -> String { names.lazy.compactMap { item[$0]?.scalarText }.first ?? "" }
        let oldestFirst = items.sorted { date(of: $0) < date(of: $1) }
        return switch order {
        case .oldestFirst: oldestFirst
        case .newestFirst: oldestFirst.reversed()
        case .mixed: Array(oldestFirst.dropFirst() + oldestFirst.prefix(1))
        }
    }
}
