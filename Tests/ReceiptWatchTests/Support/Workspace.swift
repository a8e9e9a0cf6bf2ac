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
        try write("root.pem", Shared.mint.root.certificate.pem)
        for (name, text) in files { try write(name, text) }
    }

    /// Also with that root's keys, in the folder `root`.
    static func withRoot(_ files: [String: String] = [:]) throws -> Workspace {
        let workspace = try Workspace(files)
        for file in Shared.mint.root.files { try workspace.write("root/" + file.name, file.content) }
        return workspace
    }

    deinit { try? FileManager.default.removeItem(at: folder) }

    func write(_ name: String, _ text: String) throws { try write(name, Array(text.utf8)) }

    func write(_ name: String, _ bytes: [UInt8]) throws {
        let file = folder.appending(path: name)
        try FileManager.default.createDirectory(at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
        try Data(bytes).write(to: file)
    }

    func bytes(_ name: String) throws -> Bytes { Bytes(try Data(contentsOf: folder.appending(path: name))) }

    /// Foundation's `Process` would also wait for whatever the script leaves running, such as a server.
    @discardableResult
    func run(_ script: String) throws -> Run {
        let prelude = "cd \"$1\"; exec </dev/null >.output 2>.errors; PATH=\"$0:$PATH\"; set -o pipefail\n"
        let words: [String] = ["bash", "-c", prelude + script, Self.products.path, folder.path]
        let arguments = words.map { $0.withCString(strdup) }
        let environment = ProcessInfo.processInfo.environment.map { "\($0)=\($1)".withCString(strdup) }
        defer { for text in arguments + environment { free(text) } }
        var process = pid_t(0)
        var status = Int32(0)
        // The tests themselves may run under nohup, and a shell cannot undo that.
        #if canImport(Darwin)
            var attributes: posix_spawnattr_t?
        #else
            var attributes = posix_spawnattr_t()
        #endif
        var hangUp = sigset_t()
        sigemptyset(&hangUp)
        sigaddset(&hangUp, SIGHUP)
        posix_spawnattr_init(&attributes)
        defer { posix_spawnattr_destroy(&attributes) }
        posix_spawnattr_setsigdefault(&attributes, &hangUp)
        posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGDEF))
        let failure = posix_spawnp(&process, "bash", nil, &attributes, arguments + [nil], environment + [nil])
        try #require(failure == 0)
        while waitpid(process, &status, 0) < 0, errno == EINTR {}
        let signal = status & 0x7F
        return Run(
            status: signal == 0 ? status >> 8 : 128 + signal, output: try bytes(".output").text,
            errors: try bytes(".errors").text)
    }
}

extension [String] {
    var asLines: String { map { $0 + "\n" }.joined() }
}
