import Foundation
import ReceiptDumps
import ReceiptWire

enum InputFile {
    /// A whole file of settings, certificates or the like, in UTF-8 whatever it was saved as.
    static func text(_ path: String) throws(Failure) -> Bytes {
        let bytes = try read(path)
        do { return try TextDecoder.text(of: bytes) } catch { throw Failure("\(path): \(error)") }
    }

    /// The files at `paths` that can be read whole. A named pipe in a folder is passed over with a note.
    static func list(_ paths: [String]) -> [DumpFile] { withoutPipes(DumpFile.list(paths)) }

    static func withoutPipes(_ files: [DumpFile]) -> [DumpFile] {
        for file in files {
            if let reason = file.reasonToPassOver { Terminal.complain("\(file.path): \(reason)") }
        }
        return files.filter { $0.reasonToPassOver == nil }
    }

    /// A whole file, byte for byte.
    static func read(_ path: String) throws(Failure) -> Bytes {
        let descriptor = path == .standardInput ? dup(STDIN_FILENO) : open(path, O_RDONLY)
        guard descriptor >= 0 else { throw Failure(path: path) }
        do {
            return Bytes(try FileHandle(fileDescriptor: descriptor, closeOnDealloc: true).readToEnd() ?? Data())
        } catch {
            throw Failure("\(path): expected a file that can be read")
        }
    }
}

extension String {
    /// This path as the file at `other` means it.
    func resolved(beside other: String) -> String {
        let folder = NSString(string: other).deletingLastPathComponent
        if hasPrefix("~/") { return NSString(string: self).expandingTildeInPath }
        return folder.isEmpty || hasPrefix("/") || self == "-" ? self : folder + "/" + self
    }
}
