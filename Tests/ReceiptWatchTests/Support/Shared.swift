import FuzzTargets
import ReceiptDumps
import ReceiptFormats
import ReceiptMint
import ReceiptProfile
import ReceiptScan
import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// What is slow to make and never changes: schemas, keys and signed samples.
enum Shared {
    static let now: Instant = SampleRecords.now
    static let schemas: SchemaSet = setUp { try SchemaSet() }
    static let samples: SampleRecords = setUp { try SampleRecords(schemas: schemas) }
    static let mint: Mint = samples.mint
    static let customer: Customer = samples.customer
    static let families: [String] = schemas.families.map(\.name).filter { samples.records[$0] != nil }
    /// Trusts the mint's roots, and its RSA signer as the lone leaf of an iOS 6 receipt.
    static let reader: ReceiptReader = reader(trusting: mint.root.certificate.pem)

    static func reader(trusting pem: String) -> ReceiptReader {
        let keys: [Trust.LicenceKey] =
            PublicKey(text: mint.root.licenceKey.utf8Bytes).map { [(Account.usualBundleID, $0)] } ?? []
        return ReceiptReader(
            schemas: schemas,
            trust: Trust(extraRoots: Certificate.all(in: pem.utf8Bytes) ?? [], licenceKeys: [.sha1: keys]))
    }

    static func record(_ family: String) -> String { samples.records[family] ?? "" }

    private static func setUp<Made>(_ make: () throws -> Made) -> Made {
        do { return try make() } catch { fatalError("the tests cannot be set up: \(error)") }
    }
}

func read(_ record: some Sequence<UInt8>) -> Reading { Shared.reader.read(Bytes(record), now: Shared.now) }
func read(_ record: String) -> Reading { read(record.utf8) }
func read(_ record: JSON) -> Reading { read(record.compact) }

func json(_ text: String) throws -> JSON { try JSON(parsing: text.utf8Bytes) }

extension Reading {
    /// Each deviation of every document, as "kind path" or "kind path=value".
    var deviations: [String] {
        (receipt?.documents ?? []).flatMap(\.deviations.listed).map { deviation in
            "\(deviation.kind.name) \(deviation.path)" + (deviation.kind.value.map { "=" + $0 } ?? "")
        }
    }

    var failure: Unreadable? { if case .unreadable(let failure) = outcome { failure } else { nil } }
}

/// A dump in memory, read to its end.
struct Dump {
    let summary: String
    let failure: DumpError?
    private(set) var records: [ExaminedRecord] = []

    init(_ bytes: some Sequence<UInt8>, options configure: (inout DumpOptions) -> Void = { _ in }) throws(DumpError) {
        var options = DumpOptions()
        configure(&options)
        let examiner = Examiner(reader: Shared.reader, now: Shared.now)
        let reader = try DumpReader(bytes: Bytes(bytes), options: options, probe: Shared.reader.probe)
        var records: [ExaminedRecord] = []
        while let batch = reader.nextBatch() {
            _ = batch.forEachRecord { records.append(examiner.examine($0, from: "dump")) }
        }
        summary = reader.summary
        failure = reader.failure
        self.records = records
    }

    var verdicts: [Verdict] { records.map(\.reading.verdict) }
    var profile: Profile { Profile(of: records) }
}

extension Profile {
    init(of records: some Sequence<ExaminedRecord>) {
        var builder = ProfileBuilder()
        for record in records { builder.add(record.profiled) }
        self = builder.finish()
    }
}

extension SeededRandom {
    /// A copy with a few bytes changed, dropped, added or repeated.
    mutating func mutating(_ original: [UInt8]) -> [UInt8] {
        var bytes = original
        for _ in 0..<number(in: 1..<4) where !bytes.isEmpty {
            let place = number(in: 0..<bytes.count)
            switch number(in: 0..<5) {
            case 0: bytes.remove(at: place)
            case 1: bytes.insert(bytes[number(in: 0..<bytes.count)], at: place)
            case 2: bytes.insert(contentsOf: bytes[place...].prefix(number(in: 1..<20)), at: place)
            default: bytes[place] ^= 1 << number(in: 0..<8)
            }
        }
        return bytes
    }
}
