/// As much of a language as it takes to tell its strings from its comments.
struct Language {
    /// What starts a comment that runs to the end of the line.
    var lineComments: [String] = ["//"]
    var blockComment: (start: String, end: String)? = ("/*", "*/")
    var quotes: String = "\"'"
    /// The quotes within which a line may end. Tripled quotes always allow that.
    var multilineQuotes: String = ""
    /// Whether a string in tripled quotes that stands alone is a comment.
    var hasDocstrings: Bool = false
    var nestsComments: Bool = false
    var isSQL: Bool = false
    var isTOML: Bool = false

    static let json: Language = Language()
    static let sql: Language = Language(lineComments: ["--", "# "], multilineQuotes: "'", isSQL: true)
}

/// How the strings of a file are found.
enum SourceFormat {
    case code(Language)
    /// Lines of `name=value`, as in `.env` and `.properties`.
    case settings

    /// Nil for a file whose name shows no language.
    init?(path: String) {
        let name = path.split(separator: "/").last?.lowercased() ?? ""
        let parts = name.split(separator: ".", omittingEmptySubsequences: false).dropFirst().map(String.init)
        if let language = parts.last.flatMap(Language.init(fileEnding:)) {
            self = .code(language)
        } else if ["properties", "ini", "cfg", "conf", "xcconfig", "vars"].contains(parts.last)
            || (parts.contains("env") && !Self.isData(path: path)) || ["env.example", "env.sample"].contains(name)
        {
            self = .settings
        } else {
            return nil
        }
    }

    /// Whether the name is that of a file that may be a list of products in the plain format.
    static func isData(path: String) -> Bool {
        let endings = [".json", ".jsonc", ".json5", ".yml", ".yaml", ".xml", ".plist", ".csv", ".tsv", ".txt"]
        return endings.contains(where: path.lowercased().hasSuffix)
    }
}

extension Language {
    fileprivate init?(fileEnding: String) {
        switch fileEnding {
        case "swift": self.init(quotes: "\"", nestsComments: true)
        case "rs": self.init(quotes: "\"", multilineQuotes: "\"", nestsComments: true)
        case "js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts", "vue", "svelte", "go":
            self.init(quotes: "\"'`", multilineQuotes: "`")
        case "dart", "kt", "kts", "scala": self.init(nestsComments: true)
        case "java", "groovy", "gradle", "cs", "c", "h", "m", "mm", "cc", "cpp", "hpp":
            self.init()
        case "php", "tf", "tfvars": self.init(lineComments: ["//", "#"])
        case "py": self.init(lineComments: ["#"], blockComment: nil, hasDocstrings: true)
        case "ex", "exs", "gd", "pl", "pm": self.init(lineComments: ["#"], blockComment: nil)
        case "toml": self.init(lineComments: ["#"], blockComment: nil, isTOML: true)
        case "rb", "rake": self.init(lineComments: ["#"], blockComment: ("=begin", "=end"))
        case "lua": self.init(lineComments: ["--"], blockComment: ("--[[", "]]"))
        case "sql": self = .sql
        default: return nil
        }
    }
}
