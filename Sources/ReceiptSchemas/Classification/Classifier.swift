import ReceiptWire

extension Family {
    /// Compares a document with this family's schema.
    ///
    /// - Parameters:
    ///   - root: The document.
    ///   - isDecoded: Whether somebody took it out of its signed envelope, and so may have done the same to the
    ///     documents inside it.
    package func classify(_ root: Value, isDecoded: Bool = false) -> Classification {
        tables.withBorrowed { tables in
            root.document.withTape { tape in
                var classifier = Classifier(
                    of: root.document, as: self, tables: tables, tape: tape, isDecoded: isDecoded)
                _ = classifier.visit(root.index, as: 0, entity: 0)
                return Classification(family: self, root: root, notes: classifier.finish())
            }
        }
    }
}

/// The one walk over a document. Unless something deviates, it makes no `String` and counts no reference for a value.
private struct Classifier: ~Copyable {
    private var notes: Classification.Notes = Classification.Notes()
    private let document: Document
    private let family: Family
    private let tables: Tables.Borrowed
    private let tape: Tape
    private let isDecoded: Bool
    /// Stays empty until there are too many outlines to search one by one.
    private var outlineHashes: Set<UInt64> = []

    init(of document: Document, as family: Family, tables: Tables.Borrowed, tape: Tape, isDecoded: Bool) {
        self.document = document
        self.family = family
        self.tables = tables
        self.tape = tape
        self.isDecoded = isDecoded
    }

    private func value(at index: Int) -> Value { Value(document: document, index: index) }

    @inline(never)
    private mutating func deviate(at id: Int, _ deviation: (_ path: String) -> Deviation) {
        let path = family.fields[id].path
        notes.deviations.add(deviation(path))
    }

    /// Most values need no closer look than their spelling.
    @inline(__always)
    mutating func visit(_ index: Int, as id: Int, entity: Int) -> Outline.Member {
        let field = tables.fields[id]
        let spelling = Spelling(at: index, of: tape, as: field.scrutiny)
        notes.versionIndex = max(notes.versionIndex, field.since)
        guard field.routineSpellings.contains(spelling), field.admits(tag: tape.tag(at: index)) else {
            return examine(index, spelled: spelling, as: id, entity: entity)
        }
        if let role = field.role, spelling.isValue {
            fill(role, of: entity, with: slot(for: index, spelled: spelling, field))
        }
        return Outline.Member(at: index, of: tape, spelled: spelling, as: id, field, constant: nil)
    }

    @inline(never)
    private mutating func examine(_ index: Int, spelled spelling: Spelling, as id: Int, entity: Int) -> Outline.Member {
        let field = tables.fields[id]
        let kind = tape.kind(at: index)
        let assessment = Assessment(of: index, spelled: spelling, as: id, tape: tape, tables: tables)
        if isDecoded, field.hasExtras, kind == .object, !family.fields[id].documents.isEmpty {
            notes.nested.append((id, value(at: index)))
        } else if assessment.fault == .type {
            deviate(at: id) { [value = value(at: index)] in .typeChanged(value, at: $0) }
        } else {
            if kind == .object {
                visitObject(index, as: id, entity: entity)
            } else if kind == .array {
                visitList(index, as: id, entity: entity)
            } else if assessment.fault == .spelling {
                deviate(at: id) { Deviation(.spellingChanged(to: spelling), at: $0) }
            } else if assessment.fault == .value {
                deviate(at: id) { [value = value(at: index)] in .unknownValue(value, at: $0) }
            }
            if field.hasExtras { checkExtras(value(at: index), as: id) }
        }
        if !tape.isContainer(at: index), spelling.isValue {
            capture(index, as: assessment.member, entity: begin(field.entity, within: entity))
        }
        return assessment.member
    }

    @inline(never)
    private mutating func checkExtras(_ value: Value, as id: Int) {
        if let remainder = family.fields[id].remainder {
            notes.deviations.add(contentsOf: remainder.deviations(of: value, at: family.fields[id].path))
        }
        if value.kind == .string, !family.fields[id].documents.isEmpty { notes.nested.append((id, value)) }
    }

    private mutating func visitList(_ list: Int, as id: Int, entity: Int) {
        guard let items = tables.fields[id].items else { return }
        let first = notes.entityKinds.count
        let end = tape.end(of: list)
        var element = list + 1
        while element < end {
            _ = visit(element, as: items, entity: entity)
            element = tape.end(of: element)
        }
        if tables.fields[items].entity == .purchase {
            notes.purchaseLists.append((id, first..<notes.entityKinds.count))
        }
    }

    /// A new entity of `kind`, or for nil the one that goes on.
    @inline(__always)
    private mutating func begin(_ kind: EntityKind?, within enclosing: Int) -> Int {
        guard let kind, notes.entityCount <= Limits.entities else { return enclosing }
        notes.addEntity(kind)
        return notes.entityCount
    }

    private mutating func visitObject(_ object: Int, as id: Int, entity enclosing: Int) {
        let entity = begin(tables.fields[id].entity, within: enclosing)
        imply(tables.fields[id].implications, entity: entity)
        let end = tape.end(of: object)
        var present = MemberSet()
        var hash = StableHash.mix(~UInt64(id))
        var next = object + 1
        while next < end {
            let key = next
            next = tape.end(of: key + 1)
            guard let member = tape.withSpan(at: key, { tables.keys.value(of: $0, in: id) }) else {
                visitUnnamed(key, in: id, entity: entity)
                continue
            }
            let isRepeat = !present.insert(tables.fields[member].ordinal)
            let outline = visit(key + 1, as: member, entity: entity)
            if isRepeat {
                deviate(at: member) { Deviation(.duplicateKey, at: $0) }
            } else {
                hash &+= outline.hash
            }
        }
        for place in tables.fields[id].requirements {
            let (member, trigger) = tables.requirements[place]
            guard !present.contains(tables.fields[member].ordinal),
                trigger.map({ present.contains(tables.fields[$0].ordinal) }) ?? true
            else { continue }
            deviate(at: member) { Deviation(.missingField, at: $0) }
        }
        add(Outline(field: id, hash: hash, object: object))
    }

    @inline(never)
    private mutating func visitUnnamed(_ key: Int, in id: Int, entity: Int) {
        switch family.fields[id].others {
        case .forbidden:
            deviate(at: id) { [name = value(at: key), value = value(at: key + 1)] in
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
            imply(known.implications, entity: entity)
            if field.isDocumentStratum { notes.stratum = value(at: index).text }
        } else {
            imply(field.implications, entity: entity)
            if field.hasPrefixes {
                meaning =
                    family.fields[id].prefixes.first { value(at: index).bytes.starts(with: $0.start) }?.meaning
            }
        }
        guard let role = field.role else { return }
        let meant = meaning.map { Classification.Slot(source: .meaning, index: $0) }
        fill(role, of: entity, with: meant ?? slot(for: index, spelled: member.spelling, field))
    }

    @inline(__always)
    private func slot(for index: Int, spelled spelling: Spelling, _ field: Field.Essentials) -> Classification.Slot {
        let isEpoch = field.scrutiny == .time && (spelling == .millisText || tape.kind(at: index) == .number)
        return Classification.Slot(source: isEpoch ? .epochToken : .token, index: Int32(index))
    }

    @inline(__always)
    private mutating func imply(_ implications: Range<Int>, entity: Int) {
        for place in implications {
            let implication = tables.implications[place]
            fill(implication.role, of: entity, with: Classification.Slot(source: .implied, index: implication.meaning))
        }
    }

    @inline(__always)
    private mutating func fill(_ role: Role, of entity: Int, with slot: Classification.Slot) {
        let place = (role.isOfDocument ? 0 : entity) * Classification.roleCount + Int(role.rawValue)
        if slot.source >= notes.slots[place].source { notes.slots[place] = slot }
    }

    consuming func finish() -> Classification.Notes {
        let tape = tape
        let slots = notes.slots
        notes.purchases.reserveCapacity(notes.entityCount)
        for entity in notes.entityKinds.indices where notes.entityKinds[entity] == .purchase {
            func time(_ role: Role) -> Instant? {
                slots[role, of: entity].token.flatMap { index in
                    tape.withSpan(at: index) { Instant($0, isNumber: tape.kind(at: index) == .number) }
                }
            }
            let type = slots[.productType, of: entity]
            let purchase = Classification.Purchase(
                entity: entity, date: time(.purchaseDate), expiry: time(.expiresDate),
                renews: type.source != .nothing && type.token == nil
                    && family.meanings[Int(type.index)] == "auto_renewable")
            notes.purchases.append(purchase)
        }
        return notes
    }
}
