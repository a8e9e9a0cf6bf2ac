import ReceiptWire

extension Family {
    /// Compares a document with this family's schema.
    ///
    /// - Parameters:
    ///   - root: The document.
    ///   - isDecoded: Whether somebody took it out of its signed envelope, and so may have done the same to the
    ///     documents inside it.
    package func classify(_ root: Value, isDecoded: Bool = false) -> Classification {
        classify(root.document.syntax == .json ? root : typed(body: root), as: 0, isDecoded: isDecoded)
    }

    fileprivate func classify(_ root: Value, as field: Int, isDecoded: Bool) -> Classification {
        tables.withBorrowed { tables in
            root.document.withTape { tape in
                var classifier = Classifier(
                    of: root, as: self, tables: tables, tape: tape, isDecoded: isDecoded)
                _ = classifier.visit(root.index, as: field, entity: 0)
                return Classification(family: self, root: root, notes: classifier.finish())
            }
        }
    }
}

/// The one walk over a document. Unless something deviates, it makes no `String` and counts no reference for a value.
private struct Classifier: ~Copyable {
    private var notes: Classification.Notes
    private let document: Document
    private let family: Family
    private let tables: Tables.Borrowed
    private let tape: Tape
    private let isDecoded: Bool
    /// Stays empty until there are too many outlines to search one by one.
    private var outlineHashes: Set<UInt64> = []

    init(of root: Value, as family: Family, tables: Tables.Borrowed, tape: Tape, isDecoded: Bool) {
        notes = Classification.Notes(root: root.index)
        document = root.document
        self.family = family
        self.tables = tables
        self.tape = tape
        self.isDecoded = isDecoded
    }

    private func value(at index: Int) -> Value { Value(document: document, index: index) }

    @inline(never)
    private mutating func deviate(_ index: Int, as id: Int, _ describe: (_ path: String) -> Deviation) {
        guard !notes.deviations.isOverflowing else { return }
        let deviation = describe(family.fields[id].path)
        notes.deviations.add(deviation)
        if notes.deviatingValues.count < Deviations.limit { notes.deviatingValues.append((index, deviation)) }
    }

    @inline(__always)
    mutating func visit(_ index: Int, as id: Int, entity: Int) -> Outline.Member {
        let (spelling, time) = Spelling.read(at: index, of: tape, as: tables.fields[id].scrutiny)
        return visit(index, spelled: spelling, time: time, as: id, entity: entity)
    }

    /// Most values need no closer look than their spelling.
    @inline(__always)
    private mutating func visit(_ index: Int, spelled spelling: Spelling, time: Instant?, as id: Int, entity: Int)
        -> Outline.Member
    {
        let field = tables.fields[id]
        notes.versionIndex = max(notes.versionIndex, field.since)
        guard field.routineSpellings.contains(spelling), field.admits(tag: tape.tag(at: index)) else {
            return visitConstant(index, spelled: spelling, as: id, entity: entity)
                ?? examine(index, spelled: spelling, as: id, entity: entity)
        }
        if let role = field.role, spelling.isValue {
            var slot = slot(for: index, spelled: spelling, as: id)
            if spelling != .pacificDate { slot.time = time }
            fill(role, of: entity, with: slot)
        } else if spelling == .empty {
            notes.emptyStrings &+= 1
        }
        return Outline.Member(at: index, of: tape, spelled: spelling, as: id, field, constant: nil)
    }

    /// The next most common value is one of an enum's. Nil for any other.
    @inline(never)
    private mutating func visitConstant(_ index: Int, spelled spelling: Spelling, as id: Int, entity: Int) -> Outline
        .Member?
    {
        let field = tables.fields[id]
        guard field.constantSpellings.contains(spelling), field.admits(tag: tape.tag(at: index)),
            let constant = tape.withSpan(at: index, { tables.keys.value(of: $0, in: ~id) })
        else { return nil }
        let member = Outline.Member(at: index, of: tape, spelled: spelling, as: id, field, constant: constant)
        capture(index, as: member, entity: entity)
        return member
    }

    @inline(never)
    private mutating func examine(_ index: Int, spelled spelling: Spelling, as id: Int, entity: Int) -> Outline.Member {
        let field = tables.fields[id]
        let kind = tape.kind(at: index)
        let assessment = Assessment(of: index, spelled: spelling, as: id, tape: tape, tables: tables)
        if isDecoded, field.hasExtras, kind == .object, !family.fields[id].documents.isEmpty {
            notes.nested.append(Classification.Nested(field: id, entity: entity, value: value(at: index)))
        } else if assessment.fault == .type {
            deviate(index, as: id) { [value = value(at: index)] in .typeChanged(value, at: $0) }
        } else {
            if kind == .object {
                visitObject(index, as: id, entity: entity)
            } else if kind == .array {
                visitList(index, as: id, entity: entity)
            } else if assessment.fault == .spelling {
                deviate(index, as: id) { Deviation(.spellingChanged(to: spelling), at: $0) }
            } else if assessment.fault == .value {
                deviate(index, as: id) { [value = value(at: index)] in .unknownValue(value, at: $0) }
            }
            if field.hasExtras { checkExtras(value(at: index), as: id, entity: entity) }
        }
        if !tape.isContainer(at: index), spelling.isValue {
            capture(index, as: assessment.member, entity: begin(index, as: id, within: entity))
        }
        return assessment.member
    }

    @inline(never)
    private mutating func checkExtras(_ value: Value, as id: Int, entity: Int) {
        if let remainder = family.fields[id].remainder {
            add(remainder.deviations(of: value, at: family.fields[id].path), of: value, as: id)
        }
        // A walk of its own, so that the inner object's ids and times are not taken for the outer one's.
        if let outer = family.fields[id].repeats, value.isContainer {
            let found = family.classify(value, as: outer, isDecoded: isDecoded).deviations
            add(found.moved(from: family.fields[outer].path, to: family.fields[id].path), of: value, as: id)
        }
        if value.kind == .string, !family.fields[id].documents.isEmpty {
            notes.nested.append(Classification.Nested(field: id, entity: entity, value: value))
        }
    }

    private mutating func add(_ found: Deviations, of value: Value, as id: Int) {
        for deviation in found.listed { deviate(value.index, as: id) { _ in deviation } }
        notes.deviations.add(contentsOf: found)
    }

    private mutating func visitList(_ list: Int, as id: Int, entity: Int) {
        guard let items = tables.fields[id].items else { return }
        let first = notes.entities.count
        let end = tape.end(of: list)
        var element = list + 1
        while element < end {
            _ = visit(element, as: items, entity: entity)
            element = tape.end(of: element)
        }
        if tables.fields[items].entity == .purchase {
            if notes.purchaseLists.isEmpty { notes.purchaseLists.reserveCapacity(2) }
            notes.purchaseLists.append((id, first..<notes.entities.count))
        }
    }

    /// A new entity if the field describes one, and otherwise the one that goes on.
    @inline(__always)
    private mutating func begin(_ index: Int, as id: Int, within enclosing: Int) -> Int {
        guard let kind = tables.fields[id].entity, notes.entityCount <= Limits.entities else { return enclosing }
        notes.add(Classification.Entity(kind: kind, field: id, index: index, parent: enclosing))
        return notes.entityCount
    }

    private mutating func visitObject(_ object: Int, as id: Int, entity enclosing: Int) {
        let entity = begin(object, as: id, within: enclosing)
        imply(tables.fields[id].implications, by: id, entity: entity)
        let firstTwins = notes.twins.count
        for group in 0..<tables.fields[id].twinCount {
            notes.twins.append(Classification.Twins(objectField: id, group: group, entity: entity))
        }
        let end = tape.end(of: object)
        var present = MemberSet()
        var hash = StableHash.mix(~UInt64(id))
        var next = object &+ 1
        while next < end {
            let key = next
            next = tape.end(of: key &+ 1)
            guard let member = tape.withSpan(at: key, { tables.keys.value(of: $0, in: id) }) else {
                visitUnnamed(key, in: id, entity: entity)
                continue
            }
            let isRepeat = !present.insert(tables.fields[member].ordinal)
            let (spelling, time) = Spelling.read(at: key &+ 1, of: tape, as: tables.fields[member].scrutiny)
            let outline = visit(key &+ 1, spelled: spelling, time: time, as: member, entity: entity)
            if let (group, form) = tables.fields[member].twin, spelling.isValue {
                notes.twins[firstTwins &+ group].set(form, to: time)
            }
            if isRepeat {
                deviate(key + 1, as: member) { Deviation(.duplicateKey, at: $0) }
            } else {
                hash &+= outline.hash
            }
        }
        if tables.fields[id].requiredMembers.map(present.contains(allOf:)) != true {
            checkRequirements(of: object, as: id, present: present)
        }
        add(Outline(field: id, hash: hash, object: object))
    }

    @inline(never)
    private mutating func checkRequirements(of object: Int, as id: Int, present: MemberSet) {
        for place in tables.fields[id].requirements {
            let (member, trigger) = tables.requirements[place]
            guard !present.contains(tables.fields[member].ordinal),
                trigger.map({ present.contains(tables.fields[$0].ordinal) }) ?? true
            else { continue }
            deviate(object, as: member) { Deviation(.missingField, at: $0) }
        }
    }

    @inline(never)
    private mutating func visitUnnamed(_ key: Int, in id: Int, entity: Int) {
        switch family.fields[id].others {
        case .forbidden:
            deviate(key + 1, as: id) { [name = value(at: key), value = value(at: key + 1)] in
                .unknownField(value, at: $0.member(name.text.maskedIfData))
            }
        case .described(let others): _ = visit(key + 1, as: others, entity: entity)
        case .ignored: break
        }
    }

    private mutating func add(_ outline: Outline) {
        if notes.outlines.count < 32 {
            for place in notes.outlines.indices where notes.outlines[place].hash == outline.hash { return }
        } else {
            if outlineHashes.isEmpty { outlineHashes = Set(notes.outlines.map(\.hash)) }
            guard outlineHashes.insert(outline.hash).inserted else { return }
        }
        notes.outlines.append(outline)
    }

    /// Notes what a scalar means. A value of the wrong type still counts, so that one change does not hide a purchase.
    @inline(__always)
    private mutating func capture(_ index: Int, as member: Outline.Member, entity: Int) {
        let id = Int(member.field)
        let field = tables.fields[id]
        if field.zeroIsAbsent, tape.withSpan(at: index, Int64.init(digits:)) == 0 { return }
        var meaning: Int32?
        if member.constant >= 0 {
            let known = tables.constants[field.firstConstant + Int(member.constant)]
            meaning = known.meaning
            notes.versionIndex = max(notes.versionIndex, known.since)
            imply(known.implications, by: id, entity: entity)
            if field.isDocumentStratum { notes.stratum = value(at: index).text }
        } else {
            imply(field.implications, by: id, entity: entity)
            if field.hasPrefixes {
                meaning =
                    family.fields[id].prefixes.first { value(at: index).bytes.starts(with: $0.start) }?.meaning
            }
        }
        guard let role = field.role else { return }
        let meant = meaning.map { Slot(source: .meaning, index: $0, field: member.field) }
        fill(role, of: entity, with: meant ?? slot(for: index, spelled: member.spelling, as: id))
    }

    @inline(__always)
    private func slot(for index: Int, spelled spelling: Spelling, as id: Int) -> Slot {
        let isEpoch =
            tables.fields[id].scrutiny == .time && (spelling == .millisText || tape.kind(at: index) == .number)
        return Slot(
            source: isEpoch ? .epochToken : .token, index: Int32(truncatingIfNeeded: index),
            field: Int32(truncatingIfNeeded: id))
    }

    @inline(__always)
    private mutating func imply(_ implications: Range<Int>, by id: Int, entity: Int) {
        for place in implications {
            let implication = tables.implications[place]
            let slot = Slot(source: .implied, index: implication.meaning, field: Int32(id))
            fill(implication.role, of: entity, with: slot)
        }
    }

    @inline(__always)
    private mutating func fill(_ role: Role, of entity: Int, with slot: Slot) {
        if role.isOfDocument, notes.entities[0].givenRoles.has(role) {
            noteConflict(in: role, between: notes.slots[own: role, of: 0], and: slot)
        }
        let owner = role.isOfDocument ? 0 : entity
        guard notes.slots.fill(role, of: owner, with: slot) else { return }
        notes.entities[owner].givenRoles.formUnion(RoleSet(role))
        if slot.source != .implied { notes.entities[owner].statedRoles.formUnion(RoleSet(role)) }
    }

    /// Times are left out, since a date's twins are meant to fill one role.
    @inline(never)
    private mutating func noteConflict(
        in role: Role, between first: Slot, and second: Slot
    ) {
        guard role.kind == .text, first.field != second.field, !notes.conflicts.contains(where: { $0.role == role })
        else { return }
        let differs =
            switch (first.token, second.token) {
            case (nil, nil): first.index != second.index
            case (let one?, let other?): value(at: one).bytes != value(at: other).bytes
            default: false
            }
        if differs {
            notes.conflicts.append(Classification.Conflict(role: role, fields: [Int(first.field), Int(second.field)]))
        }
    }

    consuming func finish() -> Classification.Notes {
        notes.readPurchases(of: family, on: tape)
        return notes
    }
}
