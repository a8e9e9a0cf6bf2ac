import Foundation

extension DumpFile {
    /// The files at `paths`. Folders are read recursively in name order, less names that start with `.` or `_`.
    ///
    /// A file that is reached by several names is listed once, unless the user gave its own name more than once.
    ///
    /// - Parameters:
    ///   - paths: Files, folders, or `-`.
    ///   - ownFiles: What this run writes or is configured by, which is passed over if it lies in a folder.
    package static func list(_ paths: [String], passingOver ownFiles: [String] = []) -> [DumpFile] {
        let walk = FolderWalk(ownFiles: Set(ownFiles.map(\.resolvedPath)))
        let entries = paths.flatMap { walk.entries(at: $0, isNamed: true, isLinked: false, enclosing: []) }
        var preferred: [FolderWalk.Identity: Int] = [:]
        for (place, entry) in entries.enumerated() {
            guard let identity = entry.identity else { continue }
            if let earlier = preferred[identity], entries[earlier].rank <= entry.rank { continue }
            preferred[identity] = place
        }
        let kept = entries.enumerated().filter { place, entry in
            guard let identity = entry.identity, entry.isLinked || !entry.file.isNamed else { return true }
            return preferred[identity] == place
        }
        return kept.map(\.element.file)
    }
}

private struct FolderWalk {
    struct Identity: Hashable {
        let device: dev_t
        let inode: ino_t
    }

    struct Entry {
        let file: DumpFile
        /// Only a regular file has one.
        var identity: Identity?
        /// Whether the way to it leads through a symbolic link.
        var isLinked: Bool = false

        /// The lowest is kept. A link such as `latest` moves, and a history knows a file by its name.
        var rank: Int { (isLinked ? 2 : 0) + (file.isNamed ? 0 : 1) }
    }

    let ownFiles: Set<String>

    func entries(at path: String, isNamed: Bool, isLinked isInLinkedFolder: Bool, enclosing: [String]) -> [Entry] {
        var file = DumpFile(path: path, isNamed: isNamed)
        func failing(_ failure: DumpError) -> [Entry] {
            file.failure = failure
            return [Entry(file: file)]
        }
        guard path != .standardInput else { return [Entry(file: file)] }
        var status = stat()
        let isLink = lstat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFLNK
        guard stat(path, &status) == 0 else { return failing(DumpError(systemCode: errno)) }
        let isLinked = isInLinkedFolder || isLink
        guard status.st_mode & S_IFMT == S_IFDIR else {
            guard isNamed || ownFiles.isEmpty || !ownFiles.contains(path.resolvedPath) else { return [] }
            let isRegular = status.st_mode & S_IFMT == S_IFREG
            file.size = isRegular ? Int(status.st_size) : 0
            file.lastChange = status.lastChange
            // Opening a named pipe may wait for ever.
            if !isRegular, !isNamed {
                file.reasonToPassOver = "passed over, since it is a named pipe or device in a folder"
            }
            let identity = Identity(device: status.st_dev, inode: status.st_ino)
            return [Entry(file: file, identity: isRegular ? identity : nil, isLinked: isLinked)]
        }
        // A link back to an enclosing folder would never end.
        let folder = path.resolvedPath
        guard !enclosing.contains(folder) else { return [] }
        guard let names = try? FileManager.default.contentsOfDirectory(atPath: path) else {
            return failing(DumpError("the folder cannot be listed; check its permissions"))
        }
        // SQLite reads these with their database.
        let sideFiles = Set(names.flatMap { [$0 + "-wal", $0 + "-shm", $0 + "-journal"] })
        let inside = names.filter { !DumpFile.isLitter($0) && !sideFiles.contains($0) }.sorted().flatMap { name in
            let inner = path + (path.hasSuffix("/") ? "" : "/") + name
            return entries(at: inner, isNamed: false, isLinked: isLinked, enclosing: enclosing + [folder])
        }
        return inside.isEmpty && isNamed ? failing(DumpError("the folder holds no files")) : inside
    }
}
