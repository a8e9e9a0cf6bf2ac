import Foundation
import ReceiptWire

/// What a command writes to its standard output. No shell reads its words.
final class CommandStream: ByteStream {
    /// How a command went wrong.
    enum Failure {
        case notFound
        case tookTooLong
        /// `errors` is the start of what it wrote to its standard error.
        case failed(status: Int32, errors: String)
    }

    /// The status with which `env` says that it found no such command.
    private static let statusIfNotFound: Int32 = 127
    private static let mostErrorBytes: Int = 4096
    /// A quiet command's standard error is read this often, so that it cannot fill its pipe and wait for ever.
    private static let pause: Duration = .milliseconds(50)

    private let process: Process = Process()
    private let output: FileStream
    private var errors: FileStream?
    private var said: Bytes = []
    private let deadline: ContinuousClock.Instant?
    private let explain: (Failure) -> DumpError

    /// `explain` turns the command's failure into the dump's.
    init(
        _ words: [String], in folder: String? = nil, input: FileHandle = .nullDevice, timeLimit: Duration? = nil,
        explain: @escaping (Failure) -> DumpError
    ) throws(DumpError) {
        let (outputPipe, errorPipe) = (Pipe(), Pipe())
        self.explain = explain
        deadline = timeLimit.map { .now + $0 }
        output = try FileStream(owning: dup(outputPipe.fileHandleForReading.fileDescriptor))
        errors = try FileStream(owning: dup(errorPipe.fileHandleForReading.fileDescriptor))
        process.executableURL = URL(filePath: "/usr/bin/env")
        process.arguments = ["--"] + words
        process.currentDirectoryURL = folder.map { URL(filePath: $0) }
        process.standardInput = input
        process.standardOutput = outputPipe
        process.standardError = errorPipe
        do { try process.run() } catch { throw explain(.notFound) }
    }

    deinit { stop() }

    func nextPiece() throws(DumpError) -> Bytes? {
        try wait { output.isReady(within: Self.pause) }
        if let piece = try output.nextPiece() { return piece }
        try wait {
            if process.isRunning { Thread.sleep(forTimeInterval: 0.002) }
            return !process.isRunning
        }
        try readErrors()
        let status = process.terminationStatus + (process.terminationReason == .uncaughtSignal ? 128 : 0)
        guard status != 0 else { return nil }
        throw explain(status == Self.statusIfNotFound ? .notFound : .failed(status: status, errors: said.text))
    }

    private func wait(until isOver: () -> Bool) throws(DumpError) {
        repeat {
            try readErrors()
            guard deadline.map({ .now < $0 }) ?? true else {
                stop()
                throw explain(.tookTooLong)
            }
        } while !isOver()
    }

    private func readErrors() throws(DumpError) {
        guard let stream = errors, stream.isReady(within: .zero) else { return }
        guard let piece = try stream.nextPiece() else { return errors = nil }
        said += piece.prefix(Self.mostErrorBytes - said.count)
    }

    /// The command leads a process group of its own, which has whatever it started.
    private func stop() {
        guard process.processIdentifier > 0, process.isRunning else { return }
        if kill(-process.processIdentifier, SIGKILL) != 0 { kill(process.processIdentifier, SIGKILL) }
    }
}
