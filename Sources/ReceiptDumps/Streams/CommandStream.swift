import Foundation
import ReceiptWire

/// What a command writes to its standard output. No shell reads its words.
final class CommandStream: ByteStream {
    /// The status with which `env` says that it found no such command.
    static let notFound: Int32 = 127

    private let process: Process = Process()
    private let errors: Pipe = Pipe()
    private let output: FileStream
    private let explain: (_ status: Int32, _ errors: String) -> DumpError

    /// `explain` turns the command's failure into the dump's.
    init(_ words: [String], input: FileHandle, explain: @escaping (_ status: Int32, _ errors: String) -> DumpError)
        throws(DumpError)
    {
        let pipe = Pipe()
        self.explain = explain
        output = try FileStream(owning: dup(pipe.fileHandleForReading.fileDescriptor))
        process.executableURL = URL(filePath: "/usr/bin/env")
        process.arguments = words
        process.standardInput = input
        process.standardOutput = pipe
        process.standardError = errors
        do { try process.run() } catch { throw explain(Self.notFound, "") }
    }

    deinit { if process.isRunning { process.terminate() } }

    func nextPiece() throws(DumpError) -> Bytes? {
        if let piece = try output.nextPiece() { return piece }
        let said = (try? errors.fileHandleForReading.readToEnd()).map { Bytes($0).text } ?? ""
        process.waitUntilExit()
        guard process.terminationStatus == 0 else { throw explain(process.terminationStatus, said) }
        return nil
    }
}
