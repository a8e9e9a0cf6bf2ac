import Foundation
import ReceiptWire
import Testing

/// A scratch folder in which shell commands run, with the built `receiptwatch` on their path.
final class Workspace {
    struct Run {
        let status: Int32
        let output: String
        let errors: String

        var json: JSON { get throws { try JSON(parsing: output.utf8Bytes) } }
        var jsonLines: [JSON] {
            get throws { try output.split(separator: "\n").map { try JSON(parsing: $0.utf8Bytes) } }
        }
        var findings: [JSON] { get throws { try #require(try json["findings"]?.array, "\(errors)") } }
    }

    static let project: URL = URL(filePath: #filePath).appending(path: "../../../..").standardized
    static let fixtures: URL = project.appending(path: "Tests/ReceiptWatchTests/Fixtures")

    /// Debian installs its Python packages for its own interpreter only.
    static let python: String =
        FileManager.default.fileExists(atPath: "/etc/debian_version") ? "/usr/bin/python3" : "python3"

    private static let products: URL = {
        let bundle = Bundle(for: Workspace.self).bundleURL
        return bundle.pathExtension == "xctest" ? bundle.deletingLastPathComponent() : bundle
    }()

    let folder: URL = FileManager.default.temporaryDirectory.appending(path: "receiptwatch-test-\(UUID())")

    /// It starts with `files`, and with `root.pem`, under which the shared mint signs.
    init(_ files: [String: String] = [:]) throws {
        try write("root.pem", Shared.mint.rootsPEM)
        for (name, text) in files { try write(name, text) }
    }

    deinit { try? FileManager.default.removeItem(at: folder) }

    func write(_ name: String, _ text: String) throws { try write(name, Array(text.utf8)) }

    func write(_ name: String, _ bytes: [UInt8]) throws {
        let file = folder.appending(path: name)
        try FileManager.default.createDirectory(at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
        try Data(bytes).write(to: file)
    }

    func bytes(_ name: String) throws -> Bytes { Bytes(try Data(contentsOf: folder.appending(path: name))) }

    @discardableResult
    func run(_ script: String) throws -> Run {
        let process = Process()
        process.executableURL = URL(filePath: "/usr/bin/env")
        process.arguments = [
            "bash", "-c", "exec </dev/null >.output 2>.errors; PATH=\"$0:$PATH\"; set -o pipefail\n\(script)",
            Self.products.path,
        ]
        process.currentDirectoryURL = folder
        let finished = DispatchSemaphore(value: 0)
        process.terminationHandler = { _ in finished.signal() }
        try process.run()
        finished.wait()
        return Run(
            status: process.terminationStatus, output: try bytes(".output").text, errors: try bytes(".errors").text)
    }
}

extension [String] {
    var asLines: String { map { $0 + "\n" }.joined() }
}
