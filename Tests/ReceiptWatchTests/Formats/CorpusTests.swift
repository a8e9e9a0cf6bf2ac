import ReceiptChecks
import ReceiptFormats
import ReceiptTrust
import ReceiptWire
import Testing

@Suite(.needsCorpus) struct CorpusTests {
    private func reading(of file: JSON?) throws -> Reading {
        read(try Corpus.bytes("receipts/" + #require(file?.string)))
    }

    @Test func realReceiptsAreWhatTheManifestSays() throws {
        for entry in try Corpus.jsonLines("receipts/MANIFEST.jsonl") {
            let reading = try reading(of: entry["file"])
            let name = Comment(rawValue: entry["file"]?.string ?? "")
            let found = JSON(omittingNil: [
                "family": reading.receipt?.family.name, "verdict": reading.verdict,
                "signature": reading.signature?.state,
                "environment": reading.receipt?.environment,
            ])
            for key in ["family", "verdict", "signature", "environment"] {
                guard let expected = entry["expect"]?[key] else { continue }
                #expect((expected.array ?? [expected]).contains(found[key] ?? .null), name)
            }
            guard let expected = entry["expect"]?["transactions"]?.array else { continue }
            let transactions = (reading.receipt?.transactions ?? []).map { transaction in
                [
                    transaction.text(.transactionID).orNull, transaction.text(.productID).orNull,
                    (transaction.time(.purchaseDate)?.milliseconds).orNull,
                    (transaction.time(.expiresDate)?.milliseconds).orNull,
                ].json
            }
            #expect(Set(transactions) == Set(expected), name)
        }
    }

    /// Some publishers have edited the bundle id in their JSON, and not in the signed receipt inside it.
    @Test func noRealReceiptBreaksAFirmRule() throws {
        for entry in try Corpus.jsonLines("receipts/MANIFEST.jsonl") {
            let reading = try reading(of: entry["file"])
            let broken =
                Checker(schemas: Shared.schemas).check(reading, size: 0).rules?.firmBreaches.filter(\.isBelievable)
                ?? []
            let excused = reading.signature?.state == .unsigned ? ["bundle-ids-differ"] : []
            #expect(
                broken.map(\.info.id).filter { !excused.contains($0) } == [],
                Comment(rawValue: entry["file"]?.string ?? ""))
        }
    }

    /// None of these is known by its fingerprint, so each stands for a signer that Apple has yet to issue.
    @Test func theSignersOfRealAppReceiptsAreTrustedWithoutTheirChains() throws {
        let receipts = try Corpus.jsonLines("receipts/MANIFEST.jsonl").compactMap {
            try reading(of: $0["file"]).receipt
        }
        let leaves = receipts.filter { $0.family.envelope == .pkcs7 && $0.signature.state == .valid }
            .compactMap(\.signature.chain?.leaf)
        #expect(Set(leaves.map(\.fingerprint)).count >= 5)
        for leaf in leaves {
            let signature = Signature(by: Chain(loneLeaf: leaf, extraRoots: []), digest: .sha1, at: Shared.now) { _ in
                true
            }
            #expect(signature.state == .valid, "\(leaf.fingerprint)")
        }
    }

    @Test func ourResponsesMatchApples() throws {
        let pairs = try Corpus.jsonLines("receipts/PAIRS.jsonl").filter {
            $0["relation"]?.string == "request" && $0["differences"] == [:]
        }
        #expect(pairs.count >= 3)
        for pair in pairs {
            let apples = try #require(try reading(of: pair["json"]).receipt?.classification.root["receipt"]?.json)
            let ours = try #require(
                try reading(of: pair["receipt"]).receipt?.verifyResponse(now: Shared.now)?["receipt"])
            let purchases = (ours["in_app"]?.array ?? [], apples["in_app"]?.array ?? [])
            #expect(purchases.0.count == purchases.1.count)
            for (mine, theirs) in [(ours, apples)] + zip(purchases.0, purchases.1) {
                for member in theirs.members ?? [] where member.key != "in_app" && !member.key.hasPrefix("request_date")
                {
                    // Apple knows the milliseconds, and a receipt holds only whole seconds.
                    let digits = member.key.hasSuffix("_ms") ? 3 : 0
                    #expect(
                        mine[member.key]?.scalarText?.dropLast(digits) == member.value.scalarText?.dropLast(digits),
                        "\(member.key) of \(pair["receipt"].orNull.compact)")
                }
            }
        }
    }
}
