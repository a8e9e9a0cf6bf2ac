import ReceiptWire

/// What tells Apple's receipt signers from the millions of other certificates under the same roots.
package enum ApplePKI {
    package static let leafMarker: OID = OID(1, 2, 840, 113635, 100, 6, 11, 1)
    package static let intermediateMarker: OID = OID(1, 2, 840, 113635, 100, 6, 2, 1)

    /// SHA-256 fingerprints. Receipts carry the certificates themselves.
    static let roots: Set<String> = [
        "b0b1730ecbc7ff4505142c49f1295e6eda6bcaed7e2c68c5be91b5a11001f024",  // Apple Root CA
        "c2b9b042dd57830e7d117dac55ac8ae19407d38e41d88f3215bc3a890444a050",  // Apple Root CA - G2
        "63343abfb89a6a03ebb57e9b3f5fa7be7c4f5c756f3017b3a8c488c3653e9179",  // Apple Root CA - G3
    ]

    /// Signers of iOS 6 receipts that lack the marker, or are not known to be issued by one of `intermediates`.
    static let receiptSigners: Set<String> = [
        "15832e01b45a6cfdc0b0e9d5e49442a5108d1a103be93e8c90aff472ed5c147c",  // 2009-06-15 to 2014-06-14
        "c6e622c30086a42d67d55143211bba9f7a768e0a5fc1a4408f4d5cfb067b4e8a",  // 2014-06-07 to 2016-05-18
        "be1d8364cec09e4468689f8cb3248b32837061306b1b351a349ca00b16a0cff7",  // 2022-09-02 to 2024-10-01
        "7d873ea1a78f3e2c49e7e0c21543efbd7bb86768242f5a033a2920da77801fb5",  // 2023-07-13 to 2024-08-11
    ]
}
