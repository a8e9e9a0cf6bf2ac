import ReceiptMint
import ReceiptTrust
import ReceiptWire

extension TestCertificate {
    /// Another leaf with the same key and issuer.
    func sibling(named name: String, validity: ClosedRange<Day> = longValidity, isMarked: Bool = true) throws
        -> TestCertificate
    {
        try TestCertificate(
            .leaf, name: name, key: key, issuer: chain.dropFirst().first, validity: validity, isMarked: isMarked)
    }

    /// `changes` is laid over the usual header.
    func jws(_ payload: JSON, header changes: JSON) throws -> String {
        try key.jws(header: jwsHeader.overlaid(with: changes), payload: payload)
    }
}
