import ReceiptWire

/// How one value fits its field, leaving aside what the value holds.
struct Assessment {
    enum Fault {
        case type, spelling, value
    }

    let member: Outline.Member
    let fault: Fault?

    @inline(__always)
    init(of index: Int, spelled spelling: Spelling, as id: Int, tape: Tape, tables: Tables.Borrowed) {
        let field = tables.fields[id]
        let known = field.hasConstants ? tape.withSpan(at: index) { tables.keys.value(of: $0, in: ~id) } : nil
        fault =
            if !field.types.admits(JSONType(at: index, of: tape)) || !field.admits(tag: tape.tag(at: index)) {
                .type
            } else if tape.isContainer(at: index) {
                nil
            } else if !field.allows(spelling) {
                .spelling
            } else {
                field.hasConstants && known == nil && !field.allowsOtherValues ? .value : nil
            }
        member = Outline.Member(
            at: index, of: tape, spelled: spelling, as: id, field, constant: fault == .spelling ? nil : known)
    }
}

extension Outline.Member {
    @inline(__always)
    init(
        at index: Int, of tape: Tape, spelled spelling: Spelling, as id: Int, _ field: Field.Essentials, constant: Int?
    ) {
        let width =
            field.isIdentifier && spelling == .digits ? tape.withSpan(at: index) { UInt8(clamping: $0.count) } : 0
        self.init(
            field: Int32(truncatingIfNeeded: id), spelling: spelling, width: width,
            constant: Int32(truncatingIfNeeded: constant ?? -1))
    }
}

extension Classification {
    /// They are worked out again, since only the first record of each outline is asked for them.
    package func members(of outline: Outline) -> [Outline.Member] {
        family.tables.withBorrowed { tables in
            root.document.withTape { tape in
                var present = MemberSet()
                return Value(document: root.document, index: outline.object).members.compactMap { key, value in
                    guard let id = family.tables.keys.value(of: key, in: outline.field),
                        present.insert(tables.fields[id].ordinal)
                    else { return nil }
                    let spelling = Spelling(at: value.index, of: tape, as: tables.fields[id].scrutiny)
                    return Assessment(of: value.index, spelled: spelling, as: id, tape: tape, tables: tables).member
                }
            }
        }
    }
}

extension Field.Essentials {
    @inline(__always)
    func admits(tag found: UInt8) -> Bool { tag.map { $0.rawValue == found } ?? true }

    @inline(__always)
    func allows(_ spelling: Spelling) -> Bool {
        spellings.isEmpty
            ? (spelling != .decimal && spelling != .exponent) || types.contains(.number)
            : spellings.contains(spelling) || spelling == .null
    }

    var legalScalarSpellings: ChoiceSet<Spelling> {
        ChoiceSet { allows($0) && $0.scalarType.map { types.admits($0) } == true }
    }
}
