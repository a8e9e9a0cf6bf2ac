import ReceiptWire

/// One walk over a document, which writes it again with some rewrites undone, and notes the signs of all of them.
struct CopyRestorer: ~Copyable {
    private struct Member {
        /// Which of the members for one field counts.
        enum Priority: Comparable {
            case emptyTwin, empty, decoded, value, rawTwin
        }

        let key: Value
        let value: Value
        let meaning: StoredKey

        var priority: Priority {
            switch meaning {
            case .rawTwin: value.kind == .null ? .emptyTwin : .rawTwin
            case .decoded: .decoded
            default: value.isZeroValue ? .empty : .value
            }
        }

        var isTwin: Bool { priority != .empty && priority != .value }
    }

    private let family: Family
    private let schemas: SchemaSet
    private let allowed: Set<Rewrite>
    private var builder: DocumentBuilder = DocumentBuilder(expectedBytes: 2048)
    private(set) var evidence: CopyEvidence = CopyEvidence()
    private(set) var undone: Set<Rewrite> = []

    init(_ document: Value, as family: Family, undoing allowed: Set<Rewrite>, schemas: SchemaSet) {
        self.family = family
        self.schemas = schemas
        self.allowed = allowed
        add(document, as: family.root)
    }

    consuming func finish() -> Value { builder.finish().root }

    /// Counts a rewrite as undone, unless it may not be.
    private mutating func tryUndoing(_ rewrite: Rewrite) -> Bool {
        if allowed.contains(rewrite) { undone.insert(rewrite) }
        return allowed.contains(rewrite)
    }

    private mutating func add(_ value: Value, as field: Field) {
        if value.kind == .object, field.documents.isEmpty, field.types.admits(.object) {
            addObject(value, as: field)
        } else if value.kind == .array, let items = field.items {
            let opening = builder.open(.array)
            for element in value.elements { add(element, as: family.fields[items]) }
            builder.close(opening)
        } else if value.kind == .array, value.isEmpty, field.types.choices == [.object], field.members.isEmpty {
            // PHP has one empty value for both.
            evidence.addProof(of: .types)
            let opening = builder.open(tryUndoing(.types) ? .object : .array)
            builder.close(opening)
        } else if value.isContainer || value.kind == .null {
            builder.addCopy(of: value)
        } else {
            addScalar(value, as: field)
        }
    }

    private mutating func addScalar(_ value: Value, as field: Field) {
        let restored = field.restoring(value)
        if field.timeSpelling?.isEpoch == true, restored?.rewrite != .dates { evidence.addTimeInMilliseconds() }
        guard let restored else {
            for conversion in field.conversionsNotMade(to: value) { evidence.add(conversion, isMade: false) }
            return builder.addCopy(of: value)
        }
        if let conversion = restored.conversion { evidence.add(conversion, isMade: true) }
        if restored.rewrite == .enumNames { evidence.addSign(of: .enumNames, in: field.name[...]) }
        guard tryUndoing(restored.rewrite) else { return builder.addCopy(of: value) }
        builder.add(restored.kind, restored.text.utf8Bytes)
    }

    private mutating func addObject(_ object: Value, as field: Field) {
        let members = members(of: object, as: field)
        let known = members.compactMap { member in member.meaning.field.map { (family.fields[$0], member.value) } }
        let zeros = ZeroValues(among: known, of: family)
        let required = field.membersRequired(beside: nil)
        let opening = builder.open(.object)
        for member in members {
            guard let id = member.meaning.field else {
                addUnknown(member, isAmongZeroValues: zeros.fillsScalars)
                continue
            }
            let field = family.fields[id]
            guard !leavesOut(member.value, of: field, isRequired: required.contains(id), zeros: zeros) else { continue }
            builder.addKey(field.name.utf8Bytes)
            add(member.value, as: field)
        }
        builder.close(opening)
    }

    /// A model has fields of its own, or newer ones than the schema, and fills those in too.
    private mutating func addUnknown(_ member: Member, isAmongZeroValues: Bool) {
        if member.value.kind == .null, tryUndoing(.nulls) { return }
        let isFilledObject = member.value.kind == .object && !member.value.isEmpty
        if isAmongZeroValues || isFilledObject, member.value.isZeroValue, tryUndoing(.zeroValues) { return }
        builder.addKey(member.key.bytes)
        builder.addCopy(of: member.value)
    }

    private mutating func leavesOut(_ value: Value, of field: Field, isRequired: Bool, zeros: ZeroValues) -> Bool {
        if value.kind == .null {
            guard !field.types.contains(.null) else { return false }
            if !isRequired { evidence.addFiller(of: .nulls, in: field) }
            return tryUndoing(.nulls)
        }
        guard !isRequired, zeros.isFiller(value, in: field) else { return false }
        if zeros.isImpossible(value, in: field) {
            evidence.addFiller(of: .zeroValues, in: field)
            if value.members.count(where: { _ in true }) > 2 { evidence.addProof(of: .zeroValues) }
        } else if value.kind == .string {
            evidence.addWeakSign(of: .zeroValues, in: field)
        }
        return tryUndoing(.zeroValues)
    }

    /// An object's members, less those that are the library's or the database's, and those that others say better.
    private mutating func members(of object: Value, as field: Field) -> [Member] {
        var members: [Member] = []
        for (key, value) in object.members {
            var meaning = StoredKey(key, holding: value, in: field, of: family, schemas: schemas)
            if let rewrite = noteSign(of: meaning, at: key), !tryUndoing(rewrite) { meaning = .unknown }
            switch meaning {
            case .ofModel, .ofDatabase:
                break
            case .unknownFields:
                members += value.members.map { Member(key: $0, value: $1, meaning: .unknown) }
            case .field, .respelled, .rawTwin, .decoded, .unknown:
                members.append(Member(key: key, value: value, meaning: meaning))
            }
        }
        return Self.withoutTwins(members)
    }

    /// Returns the rewrite that gave the key, if one did.
    private mutating func noteSign(of meaning: StoredKey, at key: Value) -> Rewrite? {
        switch meaning {
        case .field:
            if key.bytes.contains(where: { $0.isUppercase || $0 == .underscore }) {
                evidence.addKey(isRespelled: false)
            }
            return nil
        case .respelled:
            evidence.addKey(isRespelled: true)
            return .keyCase
        case .rawTwin:
            evidence.addSign(of: .rawTwins, in: key.text[...])
            return .rawTwins
        case .decoded:
            evidence.addProof(of: .decodedDocuments)
            return .decodedDocuments
        case .unknownFields, .ofModel:
            evidence.addSign(of: .modelKeys, in: key.text[...])
            return .modelKeys
        case .ofDatabase(let isProof):
            if isProof { evidence.addProof(of: .databaseKeys) }
            evidence.addSign(of: .databaseKeys, in: key.text[...])
            return .databaseKeys
        case .unknown:
            return nil
        }
    }

    /// A raw twin says more than the parsed value, and a signed document more than its decoded form.
    private static func withoutTwins(_ members: [Member]) -> [Member] {
        var best: [Int: Member.Priority] = [:]
        for member in members where member.isTwin {
            if let id = member.meaning.field { best[id] = .emptyTwin }
        }
        guard !best.isEmpty else { return members }
        for member in members {
            if let id = member.meaning.field { best[id] = best[id].map { max($0, member.priority) } }
        }
        return members.filter { member in
            let wanted = member.meaning.field.flatMap { best[$0] }
            return wanted == nil || wanted == member.priority
        }
    }
}
