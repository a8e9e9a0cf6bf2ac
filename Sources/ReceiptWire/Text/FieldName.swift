/// What a key's words suggest about its values.
package struct FieldName {
    /// In lower case, without digits.
    package let words: [String]

    package init(_ key: String) {
        var spaced = ""
        for (previous, character) in zip(" " + key, key) {
            spaced += (previous.isLowercase && character.isUppercase ? " " : "") + character.lowercased()
        }
        words = spaced.split { !$0.isLetter }.map(String.init)
    }

    /// A short stem must be a whole word, or `membership` would be an IP address.
    private func has(_ stems: String...) -> Bool {
        words.contains { word in
            stems.contains { stem in
                [stem, stem + "s"].contains {
                    stem.count > 4 || stem == "key" || stem == "name" ? word.hasSuffix($0) : word == $0
                }
            }
        }
    }

    package var isOfTime: Bool { has("time", "timestamp", "ts", "at", "date", "on", "created", "sent", "expires") }

    /// Whether it may say when the record was made, rather than when something ends, recurs or began long ago.
    package var isOfEvent: Bool {
        let neutral = ["time", "timestamp", "ts", "at", "date", "on", "ms", "millis", "utc"]
        let events = ["created", "sent", "signed", "event", "occurred", "issued", "notification", "request"]
        return !words.isEmpty && words.allSatisfy((neutral + events).contains)
    }

    package var isSecret: Bool {
        !isOfKind
            && has(
                "password", "passwd", "pwd", "pw", "pass", "secret", "token", "key", "signature", "auth",
                "authorization",
                "credential", "pin", "passphrase", "passcode", "bearer", "otp", "sig", "sign", "hmac")
    }

    package var isPersonal: Bool {
        !isOfKind
            && has(
                "name", "email", "mail", "phone", "msisdn", "address", "user", "account", "customer", "holder", "owner",
                "gender", "birth", "ip", "city", "street", "zip", "postcode", "postal", "mobile", "tel", "iban", "town",
                "mdn", "sender", "recipient",
                "payer", "buyer")
    }

    /// Whether it names a way to reach somebody. `isPersonal` also takes in `user_agent` and `app_name`.
    package var isContact: Bool { !isOfKind && has("email", "mail", "phone", "msisdn", "address", "ip") }

    /// Whether it tells of a program or device, as `user_agent` and `app_name` do.
    package var isOfSoftware: Bool {
        has("agent", "app", "os", "sdk", "version", "release", "build", "commit", "sha", "platform", "model", "product")
    }

    /// Whether each value is one person, as under `user` or `customer_name`, and not under `customer_tier`.
    package var namesPerson: Bool {
        let subject = words.last == "name" ? words.dropLast().last : words.last
        return [
            "user", "username", "login", "customer", "account", "owner", "buyer", "payer", "subscriber", "member",
            "person", "contact", "first", "last", "full",
        ].contains(subject)
    }

    package var isIdentifier: Bool {
        words.last.map(["id", "ids", "hash", "uuid", "ref", "reference", "txn", "number"].contains) == true
    }

    package var isOfKind: Bool {
        // The state of an address is a place.
        guard words.last != "state" || !has("address", "shipping", "residence") else { return false }
        return words.last.map(
            [
                "type", "kind", "status", "state", "event", "action", "reason", "result", "mode", "environment",
                "method", "operation",
            ].contains) == true
    }
}
