import ReceiptWire

extension Family {
    /// Compares a document with this family's schema.
    ///
    /// - Parameters:
    ///   - root: The document.
    ///   - isDecoded: Whether somebody took it out of its signed envelope, and so may have done the same to the
    ///     documents inside it.
    package func classify(_ root: Value, isDecoded: Bool = false) -> Classification {
        var classifier = Classifier(family: self, root: root, isDecoded: isDecoded)
        _ = classifier.visit(root, as: 0, entity: 0)
        return classifier.result
    }
}

/// The one walk over a document. It makes no `String` unless something deviates.
private struct Classifier {
    let family: Family
    let isDecoded: Bool
    var result: Classification

    /// For each field, the tape index of the last object that had it as a member.
    private var lastOwner: [Int32]
    /// The members of the objects that are being walked, innermost last.
    private var openMembers: [Outline.Member] = []
    /// Stays empty until there are too many outlines to search one by one.
    private var outlineHashes: Set<UInt64> = []

    init(family: Family, root: Value, isDecoded: Bool) {
        self.family = family
        self.isDecoded = isDecoded
        result = Classification(family: family, root: root)
        lastOwner = Array(repeating: -1, count: family.fields.count)
        openMembers.reserveCapacity(64)
        result.outlineMembers.reserveCapacity(96)
    }

    mutating func visit(_ value: Value, as id: Int, entity: Int) -> Outline.Member {
        let field = family.essentials[id]
        let spelling = Spelling(of: value, as: field.scrutiny)
        var constant: Int?
        result.versionIndex = max(result.versionIndex, field.since)

        if isDecoded, field.hasExtras, value.kind == .object, !family.fields[id].documents.isEmpty {
            result.nested.append((id, value))
        } else if !field.types.admits(JSONType(value)) || (field.tag != nil && field.tag != value.tag) {
            result.deviations.add(.typeChanged(value, at: family.fields[id].path))
            if field.hasConstants { constant = value.withSpan(family.fields[id].constantTable.position) }
        } else {
            if value.kind == .object {
                visitObject(value, as: id, entity: entity)
            } else if value.kind == .array {
                visitList(value, as: id, entity: entity)
            } else {
                constant = checkScalar(value, spelled: spelling, as: id, field)
            }
            if field.hasExtras { checkExtras(value, as: id) }
        }
        if !value.isContainer, spelling.isValue {
            capture(value, spelled: spelling, constant: constant, as: id, field, entity: entity)
        }
        let width = field.isIdentifier && spelling == .digits ? value.withSpan { UInt8(clamping: $0.count) } : 0
        return Outline.Member(
            field: Int32(id), spelling: spelling, width: width, constant: Int16(clamping: constant ?? -1))
    }

    /// Returns the position of the value among its field's constants.
    private mutating func checkScalar(_ value: Value, spelled spelling: Spelling, as id: Int, _ field: Field.Essentials)
        -> Int?
    {
        let isLegal =
            field.spellings.isEmpty
            ? (spelling != .decimal && spelling != .exponent) || field.types.contains(.number)
            : field.spellings.contains(spelling) || spelling == .null
        guard isLegal else {
            result.deviations.add(Deviation(.formatChanged, at: family.fields[id].path, value: spelling.name))
            return nil
        }
        guard field.hasConstants else { return nil }
        let constant = value.withSpan(family.fields[id].constantTable.position)
        if constant == nil { result.deviations.add(.unknownValue(value, at: family.fields[id].path)) }
        return constant
    }

    private mutating func checkExtras(_ value: Value, as id: Int) {
        if let remainder = family.fields[id].remainder {
            result.deviations.add(contentsOf: remainder.deviations(of: value, at: family.fields[id].path))
        }
        if value.kind == .string, !family.fields[id].documents.isEmpty { result.nested.append((id, value)) }
    }

    private mutating func visitList(_ list: Value, as id: Int, entity: Int) {
        guard let items = family.fields[id].items else { return }
        let first = result.entityKinds.count
        for element in list.elements { _ = visit(element, as: items, entity: entity) }
        if family.fields[items].entity == .purchase {
            result.purchaseLists.append((id, first..<result.entityKinds.count))
        }
    }

    private mutating func visitObject(_ object: Value, as id: Int, entity enclosing: Int) {
        var entity = enclosing
        if let kind = family.fields[id].entity, result.entityCount <= Limits.entities {
            entity = result.entityKinds.count
            result.entityKinds.append(kind)
            result.slots.append(contentsOf: repeatElement(Classification.Slot(), count: Classification.roleCount))
        }
        let owner = Int32(object.index)
        let first = openMembers.count
        let (table, members) = (family.fields[id].memberTable, family.fields[id].members)
        for (key, value) in object.members {
            guard let position = key.withSpan(table.position) else {
                visitUnnamed(key, value, in: id, entity: entity)
                continue
            }
            let member = members[position]
            let isRepeat = lastOwner[member] == owner
            lastOwner[member] = owner
            let outline = visit(value, as: member, entity: entity)
            if isRepeat {
                result.deviations.add(Deviation(.duplicateKey, at: family.fields[member].path))
            } else {
                openMembers.append(outline)
            }
        }
        for (member, trigger) in family.fields[id].requirements where lastOwner[member] != owner {
            guard trigger.map({ lastOwner[$0] == owner }) ?? true else { continue }
            result.deviations.add(Deviation(.missingField, at: family.fields[member].path))
        }
        closeOutline(of: id, membersFrom: first)
    }

    private mutating func visitUnnamed(_ key: Value, _ value: Value, in id: Int, entity: Int) {
        switch family.fields[id].others {
        case .forbidden:
            result.deviations.add(.unknownField(value, at: family.fields[id].path.member(key.text.maskedIfData)))
        case .described(let others): _ = visit(value, as: others, entity: entity)
        case .ignored: break
        }
    }

    private mutating func closeOutline(of id: Int, membersFrom first: Int) {
        defer { openMembers.removeLast(openMembers.count - first) }
        let hash = openMembers[first...].reduce(StableHash.mix(~UInt64(id))) { $0 &+ $1.hash }
        if result.outlines.count < 32 {
            guard !result.outlines.contains(where: { $0.hash == hash }) else { return }
        } else {
            if outlineHashes.isEmpty { outlineHashes = Set(result.outlines.map(\.hash)) }
            guard outlineHashes.insert(hash).inserted else { return }
        }
        let start = result.outlineMembers.count
        result.outlineMembers += openMembers[first...]
        result.outlines.append(Outline(field: id, hash: hash, members: start..<result.outlineMembers.count))
    }

    /// Notes what a scalar means. A value of the wrong type still counts, so that one change does not hide a purchase.
    private mutating func capture(
        _ value: Value, spelled spelling: Spelling, constant: Int?, as id: Int, _ field: Field.Essentials, entity: Int
    ) {
        if field.zeroIsAbsent, value.integer == 0 { return }
        var meaning: Int32?
        if let constant {
            let known = family.fields[id].constants[constant]
            meaning = known.meaning
            result.versionIndex = max(result.versionIndex, known.lifetime.since)
            imply(known.implications, entity: entity)
            if field.isDocumentStratum { result.stratum = known.text }
        } else if field.hasExtras {
            imply(family.fields[id].implications, entity: entity)
            meaning = family.fields[id].prefixes.first { value.bytes.starts(with: $0.start) }?.meaning
        }
        guard let role = field.role else { return }
        let isEpoch = spelling == .millisText || value.kind == .number
        let slot =
            meaning.map { Classification.Slot(source: .meaning, index: $0) }
            ?? Classification.Slot(
                source: isEpoch && field.scrutiny == .time ? .epochToken : .token, index: Int32(value.index))
        fill(role, of: entity, with: slot)
    }

    private mutating func imply(_ implications: [Field.Implication], entity: Int) {
        for implication in implications {
            fill(implication.role, of: entity, with: Classification.Slot(source: .implied, index: implication.meaning))
        }
    }

    private mutating func fill(_ role: Role, of entity: Int, with slot: Classification.Slot) {
        let place = (role.isOfDocument ? 0 : entity) * Classification.roleCount + Int(role.rawValue)
        if slot.source >= result.slots[place].source { result.slots[place] = slot }
    }
}
