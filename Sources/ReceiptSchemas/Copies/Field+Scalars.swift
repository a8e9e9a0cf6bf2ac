import ReceiptWire

/// A scalar as the store would have sent it.
struct RestoredScalar {
    let kind: Value.Kind
    let text: String
    let rewrite: Rewrite
    var conversion: CopyEvidence.Conversion?
}

extension Field {
    /// Nil if the value is legal, or if no model would have made it of a legal one.
    func restoring(_ value: Value) -> RestoredScalar? {
        let spelling = Spelling(of: value, as: .described)
        let isOfLegalType = types.admits(JSONType(value))
        if value.kind == .string, let constant = constant(named: value) {
            return RestoredScalar(
                kind: types.admits(.string) ? .string : .number, text: constant.text, rewrite: .enumNames)
        }
        if spelling.isDate, !spellings.contains(spelling) { return restoring(date: value) }
        if spelling == .decimal || spelling == .exponent, !spellings.contains(Spelling(of: value, as: scrutiny)),
            let whole = Double(value.text).flatMap(Int64.init(exactly:))
        {
            return RestoredScalar(
                kind: holdsDigits ? .string : .number, text: String(whole), rewrite: .types, conversion: .wholeToDecimal
            )
        }
        guard !isOfLegalType else { return nil }
        switch spelling {
        case .integer where types.admits(.string):
            let conversion: CopyEvidence.Conversion? = holdsDigits ? .digitsToNumber : nil
            return RestoredScalar(kind: .string, text: value.text, rewrite: .types, conversion: conversion)
        case .digits where types.admits(.integer):
            return value.integer.map {
                RestoredScalar(kind: .number, text: String($0), rewrite: .types, conversion: .numberToText)
            }
        case .boolean:
            let texts = [value.text, value.isZeroValue ? "0" : "1"]
            return constants.first { texts.contains($0.text) }.map {
                RestoredScalar(kind: types.admits(.string) ? .string : .number, text: $0.text, rewrite: .types)
            }
        default:
            return nil
        }
    }

    /// The conversions that a model would have made to this legal value.
    func conversionsNotMade(to value: Value) -> [CopyEvidence.Conversion] {
        if value.kind == .string, holdsDigits, !value.isEmpty { return [.digitsToNumber] }
        guard value.kind == .number, Spelling(of: value, as: .described) == .integer else { return [] }
        return types.admits(.string) ? [.wholeToDecimal] : [.numberToText, .wholeToDecimal]
    }

    /// Whether the store sends its whole numbers only as strings.
    private var holdsDigits: Bool {
        !types.admits(.integer) && (spellings.contains(.digits) || spellings.contains(.millisText))
    }

    /// `AUTO_RENEWABLE_SUBSCRIPTION`, `Environment.PRODUCTION` and `WIN_BACK_OFFER` each name one.
    private func constant(named value: Value) -> Constant? {
        guard !constants.isEmpty, !constants.contains(where: { value.bytes.elementsEqual($0.text.utf8) }),
            let name = value.bytes.split(separator: .dot).last?.folded, name.first?.isLetter == true
        else { return nil }
        return constants.first { $0.text.isFolded(to: name) || $0.names.contains { $0.isFolded(to: name) } }
    }

    private func restoring(date value: Value) -> RestoredScalar? {
        guard let instant = Instant(value), let wanted = timeSpelling else { return nil }
        let (kind, text): (Value.Kind, String?) =
            switch wanted {
            case .millis: (.number, String(instant.milliseconds))
            case .millisText: (.string, String(instant.milliseconds))
            case .isoDate where spellings.contains(.isoDateWithFraction): (.string, instant.description)
            case .gmtDate: (.string, instant.inGMT)
            default: (.string, nil)
            }
        return text.map { RestoredScalar(kind: kind, text: $0, rewrite: .dates) }
    }
}
