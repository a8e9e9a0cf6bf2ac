import Foundation
import Synchronization

/// A file that appears whole or not at all, or else standard output or a device, which is written as it goes.
final class OutputFile: Sendable {
    private let path: String
    private let descriptor: Int32
    /// The hidden file that is being written, and the name that it will get.
    private let draft: (path: String, destination: String)?

    private static let unfinished: Mutex<Set<String>> = Mutex([])

    /// Nil and `-` are standard output.
    init(_ path: String?, isPrivate: Bool = false) throws(Failure) {
        guard let path, path != "-", path != "/dev/stdout" else {
            self.path = "standard output"
            descriptor = STDOUT_FILENO
            draft = nil
            return
        }
        self.path = path
        var existing = stat()
        let exists = stat(path, &existing) == 0
        if exists, existing.st_mode & S_IFMT != S_IFREG {
            descriptor = open(path, O_WRONLY)
            draft = nil
        } else {
            let destination = URL(filePath: path).resolvingSymlinksInPath()
            let hidden = destination.deletingLastPathComponent().appending(path: ".receiptwatch-\(UUID()).tmp").path
            Self.unfinished.withLock { _ = $0.insert(hidden) }
            let mode: mode_t = isPrivate ? 0o600 : exists ? existing.st_mode & 0o777 : 0o666
            descriptor = open(hidden, O_WRONLY | O_CREAT | O_EXCL, mode)
            draft = (hidden, destination.path)
        }
        guard descriptor >= 0 else { throw Failure(path: path) }
    }

    /// Whether a reader gets each line as it is written.
    var isLive: Bool { draft == nil }

    func write(_ bytes: [UInt8]) throws {
        var rest = bytes[...]
        while !rest.isEmpty {
            let written = rest.withUnsafeBytes { Foundation.write(descriptor, $0.baseAddress, $0.count) }
            if written < 0, errno == EPIPE { throw ClosedPipe() }
            if written < 0, errno != EINTR { throw Failure(path: path) }
            rest = rest.dropFirst(max(written, 0))
        }
    }

    func finish() throws(Failure) {
        guard let draft else { return }
        guard fsync(descriptor) == 0, close(descriptor) == 0, rename(draft.path, draft.destination) == 0 else {
            throw Failure(path: path)
        }
        Self.unfinished.withLock { _ = $0.remove(draft.path) }
    }

    /// Writes the last bytes. With the work done, a reader that has gone changes nothing.
    func finish(with bytes: [UInt8]) throws {
        do { try write(bytes) } catch is ClosedPipe {}
        try finish()
    }

    static func write(_ text: String, to path: String?) throws { try OutputFile(path).finish(with: Array(text.utf8)) }

    /// Runs `update` while no other run updates a file in the same folder.
    ///
    /// The lock is on the folder because the file itself is replaced. A file system without such locks goes without.
    static func updating(_ path: String, _ update: () throws -> Void) rethrows {
        let folder = open(URL(filePath: path).resolvingSymlinksInPath().deletingLastPathComponent().path, O_RDONLY)
        defer { if folder >= 0 { close(folder) } }
        while flock(folder, LOCK_EX) != 0, errno == EINTR {}
        try update()
    }

    static func createFolder(_ path: String) throws(Failure) {
        do { try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true) } catch {
            throw Failure("\(path): expected a folder, or a place where one can be made")
        }
    }

    static func removeUnfinished() { unfinished.withLock { for path in $0 { unlink(path) } } }

    /// Watches for as long as the result is kept.
    static func removeUnfinishedOnInterrupt() -> [any DispatchSourceSignal] {
        [SIGINT, SIGTERM, SIGHUP].compactMap { number in
            let wasIgnored =
                unsafeBitCast(signal(number, SIG_IGN), to: Int.self) == unsafeBitCast(SIG_IGN, to: Int.self)
            // That is how nohup asks for a run to outlive its terminal.
            if number == SIGHUP, wasIgnored { return nil }
            let watcher = DispatchSource.makeSignalSource(signal: number, queue: DispatchQueue(label: "interrupt"))
            watcher.setEventHandler {
                removeUnfinished()
                _exit(128 + number)
            }
            watcher.activate()
            return watcher
        }
    }
}
