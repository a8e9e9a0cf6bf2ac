/// RFC 6901, in the form that a `$ref` has, such as `#/$defs/id`.
package enum JSONPointer {
    /// Nil if the text is no such pointer.
    package static func keys(in fragment: some StringProtocol) -> [String]? {
        guard fragment == "#" || fragment.hasPrefix("#/") else { return nil }
        let steps = PercentEncoding.decode(fragment.utf8Bytes).split(
            separator: .slash, omittingEmptySubsequences: false)
        return steps.dropFirst().map { step in
            step.contains("~") ? step.text.replacing("~1", with: "/").replacing("~0", with: "~") : step.text
        }
    }

    package static func step(for key: String) -> String {
        PercentEncoding.encode(key.replacing("~", with: "~0").replacing("/", with: "~1"))
    }
}
