import Foundation

/// A path in which `*` stands for any part of a name. No other character is special.
struct Wildcard {
    let text: String

    private var pattern: String { text.replacing(/[\[?\\]/) { "\\" + $0.output } }

    func matches(_ path: String) -> Bool { fnmatch(pattern, path, FNM_PATHNAME) == 0 }

    /// One that matches nothing stands for itself, and is then reported as missing.
    var paths: [String] {
        guard text.contains("*"), !FileManager.default.fileExists(atPath: text) else { return [text] }
        var found = glob_t()
        defer { globfree(&found) }
        guard glob(pattern, 0, nil, &found) == 0 else { return [text] }
        return (0..<Int(found.gl_pathc)).compactMap { found.gl_pathv[$0].map { String(cString: $0) } }
    }
}
