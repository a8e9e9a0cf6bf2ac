import ReceiptWire

extension FieldName {
    /// What a scalar of this name probably holds.
    package var sensitivity: Field.Sensitivity? {
        isSecret || isContact || (isPersonal && !isIdentifier) ? .secret : isIdentifier ? .identifier : nil
    }
}
