import Foundation
import ReceiptChecks
import ReceiptDumps
import ReceiptFormats
import ReceiptScan
import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// Turns flags into the things that they describe.
extension Settings {
    func schemaSet() throws -> SchemaSet {
        let files = try all(.schemas).flatMap { folder in
            let paths = InputFile.list([folder]).map(\.path).filter { $0.hasSuffix(".json") }
            guard !paths.isEmpty else { throw Failure("\(folder): expected a folder of .json schema files") }
            return try paths.map { SchemaFile(path: $0, text: try InputFile.text($0)) }
        }
        return try SchemaSet(adding: files)
    }

    private func certificates(_ option: Option) throws -> [Certificate] {
        try all(option).flatMap { path in
            guard let certificates = Certificate.all(in: try InputFile.text(path)) else {
                throw Failure("\(path): expected certificates in PEM or DER")
            }
            return certificates
        }
    }

    private func licenceKeys(_ option: Option, expecting expected: String) throws -> [Trust.LicenceKey] {
        try all(option).map(option.parts).map { app, path in
            guard let key = PublicKey(text: try InputFile.text(path)), key.isRSA else {
                throw Failure("\(path): expected \(expected), in base64")
            }
            return (app, key)
        }
    }

    func examiner(trusting ownRoots: [Certificate] = []) throws -> Examiner {
        let roots = try ownRoots + certificates(.trust)
        let keys: [Family.Signing: [Trust.LicenceKey]] = [
            .sha1: try licenceKeys(.googleKey, expecting: "the Play Console's licence key"),
            .sha256: try licenceKeys(.huaweiKey, expecting: "the app's public key from AppGallery Connect"),
            .amazonSNS: try certificates(.amazonCertificate).map { (nil, $0.publicKey) },
        ]
        var examiner = Examiner(
            reader: ReceiptReader(schemas: try schemaSet(), trust: Trust(extraRoots: roots, licenceKeys: keys)),
            now: now)
        examiner.checker.apps = Set(all(.app))
        examiner.checker.ruleBook = RuleBook(schemas: examiner.reader.schemas, skipping: try skippedRules())
        examiner.fallbackDay = try day(.day)
        examiner.checker.contracts = try contracts(schemas: examiner.reader.schemas)
        return examiner
    }

    func skippedRules() throws(Failure) -> Set<String> {
        Set(try allParsed(.skipRule, expecting: "the id of a rule, as rules list shows them") { Rules.info($0)?.id })
    }

    func dumpOptions() throws(Failure) -> DumpOptions {
        var options = DumpOptions()
        options.column = self[.column]
        options.timeColumn = self[.timeColumn]
        options.idColumn = self[.idColumn]
        options.segmentColumn = self[.by]
        options.userColumn = self[.userColumn]
        if let users = options.userColumn, let shown = [Option.by, .idColumn].first(where: { self[$0] == users }) {
            throw Failure(
                "--user-column and --\(shown.name) name the same column, and --\(shown.name) would show its values; give it another column"
            )
        }
        options.tokenColumn = self[.tokenColumn]
        options.table = self[.table]
        options.query = self[.query]
        options.dateOrder = self[.dateOrder].flatMap(DateOrder.init)
        options.pattern = try parsed(.pattern, expecting: "a regular expression", LogPattern.init)
        return options
    }

    func scan() throws -> Scan {
        var scan = Scan(examiner: try examiner())
        scan.options = try dumpOptions()
        scan.jobs = try count(.jobs, in: 1...1024) ?? ProcessInfo.processInfo.activeProcessorCount
        scan.progress = ProgressBar()
        return scan
    }

    /// The files at `paths`, less what this run writes or is configured by.
    func dumps(at paths: [String], besides otherOutputs: [String] = []) throws(Failure) -> [DumpFile] {
        let outputs = [Option.output, .records, .profile, .quarantine, .affected].compactMap { self[$0] }
        let written = outputs.filter { $0 != "-" } + otherOutputs
        for (place, path) in written.enumerated() {
            guard
                !(paths + all(.history) + all(.ledger) + written[..<place]).contains(where: {
                    DumpFile.isSameFile($0, path)
                })
            else {
                throw Failure(
                    "\(path): this run would overwrite a file that it reads or also writes; give the output another path"
                )
            }
        }
        let history = all(.history).flatMap { [$0, $0 + "-journal", $0 + RunLock.ending] }
        let settings =
            [Option.trust, .amazonCertificate, .contract, .store, .server, .ledger].flatMap(all)
            + [Option.googleKey, .huaweiKey].flatMap { option in all(option).map { option.parts(of: $0).rest } }
            + [acceptancePath, configuration?.path].compactMap(\.self)
        return DumpFile.list(paths, passingOver: written + history + settings)
    }
}
