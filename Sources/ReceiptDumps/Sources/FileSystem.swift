import Foundation

extension String {
    /// The path that this one leads to, through any symbolic links.
    var resolvedPath: String { URL(filePath: self).resolvingSymlinksInPath().path }
}

extension stat {
    /// When the file was last written, in nanoseconds since 1970.
    var lastChange: Int {
        #if canImport(Darwin)
            let time = st_mtimespec
        #else
            let time = st_mtim
        #endif
        return Int(time.tv_sec) &* 1_000_000_000 &+ Int(time.tv_nsec)
    }
}
