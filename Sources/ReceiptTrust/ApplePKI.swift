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

    /// Every RSA receipt signer on public record. An iOS 6 receipt carries no chain, so its leaf has to be known.
    static let receiptSigners: Set<String> = [
        "15832e01b45a6cfdc0b0e9d5e49442a5108d1a103be93e8c90aff472ed5c147c",  // 2009-06-15 to 2014-06-14
        "8e82c44d41989f8810a2a9fe4e5f78485a40f2d59743c98c7b540a63ed30c618",  // 2010-11-11 to 2015-11-11
        "c6e622c30086a42d67d55143211bba9f7a768e0a5fc1a4408f4d5cfb067b4e8a",  // 2014-06-07 to 2016-05-18
        "f5a42aa9b8ae10e6ff4659872c95826b57bb912076e90032db7a6942605c1c87",  // 2015-09-24 to 2017-10-23
        "fcfdfce9ac64e0fc3568ccff5d0c700c7be3ed4103dfd8b50f08408358fe937c",  // 2015-11-13 to 2023-02-07
        "be1d8364cec09e4468689f8cb3248b32837061306b1b351a349ca00b16a0cff7",  // 2022-09-02 to 2024-10-01
        "5eed9f4de7e2a24a811e309ff49f4952c75d2aa9ec92efae6efd442334ee1f68",  // 2022-12-02 to 2023-11-17
        "7d873ea1a78f3e2c49e7e0c21543efbd7bb86768242f5a033a2920da77801fb5",  // 2023-07-13 to 2024-08-11
        "f52e5e9e91a72e29a2a214806074a1164e9a1b968f445c27acd8c5692ef7c2e0",  // 2024-07-24 to 2026-08-23
    ]
}
