import Foundation
import ReceiptWire

/// The files of a project that say what its code knows.
package struct ProjectFolder {
    struct File {
        let path: String
        /// Those of the folders within the project, and the file's own.
        let names: [String]
        /// Code that people write is smaller. Such a file is generated, or is data.
        let isLarge: Bool
    }

    package let path: String
    private(set) var files: [File] = []
    /// The folders that could not be listed.
    private(set) var unreadable: [String] = []

    private static let largestFile: Int = 1 << 20

    /// Dependencies, build output, tests, and texts for people.
    private static let otherFolders: Set<String> = [
        "node_modules", "bower_components", "vendor", "vendors", "third_party", "thirdparty", "pods", "carthage",
        "venv",
        "site-packages", "packagecache", "sourcepackages", "deps",
        "build", "_build", "dist", "out", "obj", "target", "deriveddata", "coverage", "__pycache__", "generated",
        "test", "tests", "__tests__", "__mocks__", "mocks", "spec", "specs", "e2e", "testdata", "androidtest",
        "commontest", "integration_test", "test_driver", "snapshots", "__snapshots__", "preview content",
        "docs", "locales", "l10n", "i18n", "translations",
    ]
    private static let otherFolderEndings: [String] = [
        "Tests", ".Test", "-tests", "_tests", ".xcassets", ".xcodeproj", ".xcworkspace", ".lproj", ".framework",
        ".xcframework",
    ]
    private static let otherLastWords: Set<String> = [
        "test", "tests", "mock", "mocks", "conftest", "stories", "min", "lock", "staging", "sandbox",
    ]

    /// Nil unless `path` is a folder with source code in it.
    package init?(at path: String) {
        self.path = path
        addFiles(in: path, under: [])
        guard files.contains(where: { SourceFormat(path: $0.path) != nil }) else { return nil }
    }

    /// A link to a folder is not followed, since it leads to a dependency or to files that are read anyway.
    private mutating func addFiles(in folder: String, under names: [String]) {
        guard let entries = try? FileManager.default.contentsOfDirectory(atPath: folder) else {
            return unreadable.append(folder)
        }
        for name in entries.sorted() {
            let path = folder + (folder.hasSuffix("/") ? "" : "/") + name
            var status = stat()
            if lstat(path, &status) == 0, status.st_mode & S_IFMT == S_IFDIR {
                if Self.isOwnCode(folder: name) || (name == "out" && names.contains("src")) {
                    addFiles(in: path, under: names + [name])
                }
            } else if Self.isOwnCode(file: name), stat(path, &status) == 0, status.st_mode & S_IFMT == S_IFREG {
                files.append(File(path: path, names: names + [name], isLarge: status.st_size > Self.largestFile))
            }
        }
    }

    private static func isOwnCode(folder name: String) -> Bool {
        !name.hasPrefix(".") && !otherFolders.contains(name.lowercased())
            && !otherFolderEndings.contains(where: name.hasSuffix)
    }

    private static func isOwnCode(file name: String) -> Bool {
        guard SourceFormat(path: name) != nil || SourceFormat.isData(path: name), !name.hasPrefix("._") else {
            return false
        }
        // The last word of `.env.test` is no ending.
        let words = name.hasPrefix(".env") ? name.words : name.split(separator: ".").dropLast().flatMap(\.words)
        let isSpecification = name.contains(".spec.") || name.contains("_spec.")
        return !isSpecification && !otherLastWords.contains(words.last ?? "")
            && !["test", "mock", "fake"].contains(words.first)
    }
}
