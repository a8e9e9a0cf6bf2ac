/// What the words in a name or an id say about it.
enum Vocabulary {
    static let periods: Set<String> = [
        "week", "weekly", "month", "months", "monthly", "quarter", "quarterly", "year", "yearly", "annual", "annually",
        "semiannual", "lifetime", "forever",
    ]

    /// What apps sell. Tiers such as `pro` are not among these, since entitlements have the same names.
    static let goods: Set<String> = periods.union([
        "coin", "coins", "gem", "gems", "gold", "diamonds", "credit", "credits", "tokens", "hints", "lives", "pack",
        "tip", "donation", "unlock", "removeads", "noads", "ads", "sub", "consumable", "nonconsumable",
    ])

    /// Words that go with those in an id.
    static let qualifiers: Set<String> = [
        "pro", "premium", "plus", "basic", "standard", "max", "vip", "family", "subscription", "plan", "iap", "small",
        "medium", "large", "big", "mega", "starter", "remove", "no", "one", "three", "six", "m", "y", "w", "v",
    ]

    /// In the name of a constant, field or function, these say that its string is something other than a product id.
    static let otherThings: Set<String> = [
        "action", "activity", "address", "analytics", "api", "application", "asset", "auth", "bundle", "cache",
        "category", "channel", "class", "classname", "container", "coupon", "database", "defaults", "description",
        "domain", "entitlement", "entitlements", "error", "event", "events", "file", "filename", "group", "host",
        "icon", "image", "kind", "key", "keychain", "keys", "label", "localized", "log", "logger", "message", "name",
        "namespace", "notification", "offer", "offering", "offerings", "offers", "package", "passphrase", "password",
        "path", "placement", "prefix", "prefs", "print", "promo", "pwd", "queue", "route", "scheme", "secret",
        "storage",
        "subsystem", "suffix", "suite", "tag", "task", "text", "title", "token", "topic", "track", "uri", "url",
        "version",
    ]

    /// In an id or in the name of a constant, these say that it stands in for a product.
    static let placeholders: Set<String> = [
        "debug", "default", "demo", "dev", "dummy", "example", "fake", "free", "invalid", "mock", "none", "placeholder",
        "preview", "previews", "sample", "sandbox", "staging", "test", "tests", "todo", "unknown", "xxx", "your",
    ]

    /// Strings that share an app's prefix and end in one of these are its parts, its settings or its files.
    static let otherEndings: Set<String> = otherThings.union([
        "active", "app", "changed", "com", "config", "count", "date", "db", "enabled", "extension", "html", "id", "io",
        "jpg", "js", "json", "net", "org", "plist", "png", "price", "purchased", "refresh", "service", "settings",
        "share", "shared", "sqlite", "state", "status", "svg", "sync", "ts", "unlocked", "updated", "widget", "widgets",
    ]).subtracting(["bundle", "offer", "package", "promo", "token", "version"])

    /// Under these names, even an id of the store does not show that the server knows it.
    static let mocks: Set<String> = ["dummy", "fake", "mock", "preview", "previews"]
    /// Under these, a short id of the store is the name of something else.
    static let otherUses: Set<String> = ["analytics", "entitlement", "entitlements", "log", "logger", "theme", "track"]

    /// As the name beside a value, these say that it must not be shown.
    static let secrets: Set<String> = [
        "auth", "credential", "key", "pass", "passphrase", "password", "pwd", "salt", "secret", "signing", "token",
    ]

    /// Rows of these environments or apps are not production's.
    static let testEnvironments: Set<String> = [
        "dev", "development", "local", "preprod", "qa", "sandbox", "stage", "staging", "stg", "test", "testflight",
        "testing", "uat",
    ]

    /// `delete` is for SQL's migrations.
    static let retirement: Set<String> = [
        "legacy", "old", "deprecated", "retired", "grandfathered", "obsolete", "discontinued", "delete",
    ]

    /// A name with one of these holds the start of ids, whatever its value.
    static let prefixes: Set<String> = ["prefix", "bundle", "base", "package", "namespace", "app"]

    /// Calls that test only a part of an id.
    static let partialTests: Set<String> = [
        "contains", "includes", "include", "hasprefix", "hassuffix", "startswith", "endswith", "indexof",
    ]

    /// Whether it is a name such as `productID`, `SKUS` or `IAPProducts`, and not `ProductCache`.
    static func namesProducts(_ name: String) -> Bool {
        let words = name.words
        let things = ["product", "products", "iap", "iaps", "subscription", "purchase", "consumable", "store"]
        let isOfIDs = words.contains { ["id", "ids", "identifier", "identifiers"].contains($0) }
        return words.contains { $0 == "sku" || $0 == "skus" } || (isOfIDs && words.contains(where: things.contains))
            || ["product", "products", "iap", "iaps"].contains(words.last)
    }
}
