import ReceiptTrust
import ReceiptWire

/// A certificate that validly signed records, with the digest that it used.
package struct Signer: Hashable, Sendable {
    package let fingerprint: String
    package let name: String
    package let expires: Day
    package let digest: Digest
}

/// A signer as used for one family.
package struct FamilySigner: Hashable, Sendable {
    package let family: String
    package let signer: Signer
}

extension Bound {
    package static let signers: Bound = Bound(name: "signers", limit: 256)
}

/// How many records each signer has signed a document of.
struct SignerStatistic: StructureStatistic {
    let storedName: String = "signers"
    let isAboutContents: Bool = true
    let bounds: [Bound] = [.signers]

    func fingerprint(of record: ProfiledRecord) -> UInt64 {
        var hash: UInt64 = 0
        for document in record.documents {
            guard let chain = document.signature.chain, let digest = document.signature.digest else { continue }
            hash.absorb(document.family.identity &+ chain.leaf.shortFingerprint &+ StableHash.of(word: digest.rawValue))
        }
        return hash
    }

    func collect(_ record: ProfiledRecord, into cell: inout Cell) {
        for document in record.documents {
            guard let leaf = document.signature.chain?.leaf, let digest = document.signature.digest else { continue }
            let signer = Signer(
                fingerprint: leaf.fingerprint, name: leaf.name, expires: leaf.notAfter.day, digest: digest)
            cell.signers[FamilySigner(family: document.family.name, signer: signer)] = Tally()
        }
    }

    func setCounts(to records: Tally, in cell: inout Cell) { cell.signers.setAll(to: records) }

    func merge(_ other: Cell, into cell: inout Cell) { cell.signers.merge(other.signers, uniquingKeysWith: +) }

    func enforceBound(in scope: inout Profile) {
        scope.prune(\.signers, to: .signers, rank: { StableHash.of($0.signer.fingerprint) }, weight: \.count)
    }

    func stored(from cell: Cell, by writer: ProfileWriter) -> JSON? {
        writer.list(cell.signers) { use, tally in
            tally.stored(after: [
                "family": use.family, "fingerprint": use.signer.fingerprint, "name": use.signer.name,
                "expires": use.signer.expires, "digest": use.signer.digest,
            ])
        }
    }

    func read(from stored: StoredCell, into cell: inout Cell) throws(ProfileDamage) {
        for item in stored.object.list(storedName) {
            let signer = Signer(
                fingerprint: try item.text("fingerprint"), name: try item.text("name"),
                expires: try item.parsed("expires", Day.init(stored:)),
                digest: try item.parsed("digest", Digest.init(rawValue:)))
            cell.signers[FamilySigner(family: try item.text("family"), signer: signer)] = try Tally(stored: item)
        }
    }
}
