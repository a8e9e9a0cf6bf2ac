import ReceiptCatalog
import ReceiptConfig
import ReceiptTrust
import ReceiptWire

/// Pulls an app's catalog from the Google Play Developer API, whose lists always carry prices and regions.
package struct GooglePlayClient {
    package static let usualOrigin: String = "https://androidpublisher.googleapis.com"

    private let session: Session

    package init(serviceAccount file: Bytes, origin: Origin, in environment: PullEnvironment) throws {
        guard let account = try? JSON(parsing: file), let email = account["client_email"]?.string,
            let key = account["private_key"]?.string.flatMap({ SigningKey(pem: $0.utf8Bytes) }), key.algorithm != .p256
        else {
            throw PullError("the key is not a service account's JSON file, with client_email and an RSA private_key")
        }
        guard let address = account["token_uri"]?.string, let issuer = Origin(address) else {
            throw PullError("the service account needs a token_uri that is HTTPS; download its key again")
        }
        session = Session(origin, in: environment) { now in
            let seconds = now.milliseconds / 1000
            let assertion = try key.token(
                keyID: account["private_key_id"]?.string,
                claims: [
                    "iss": email, "scope": "https://www.googleapis.com/auth/androidpublisher", "aud": address,
                    "iat": seconds - Session.clockTolerance, "exp": seconds + 3000,
                ])
            let form = "grant_type=\("urn:ietf:params:oauth:grant-type:jwt-bearer".urlEncoded)&assertion=\(assertion)"
            let body = try HTTPClient(issuer, in: environment).send(address, form: form)
            let reply = try? JSON(parsing: body)
            guard let token = reply?["access_token"]?.string, token.utf8.allSatisfy({ $0 > .space && $0 < 0x7F }) else {
                throw PullError("POST \(address): the reply has no access_token; check the service account's token_uri")
            }
            return (token, min(max(reply?["expires_in"]?.integer ?? 600, 0), 3600))
        }
    }

    package func catalog(of packageName: String) throws -> Catalog {
        var reader = PlayReader()
        for list in ["subscriptions", "oneTimeProducts"] {
            try read(pages(of: list, in: packageName), of: list, into: &reader)
        }
        // The products are worth having even if the account may not see the offers.
        let list = "subscriptions/-/basePlans/-/offers"
        if let offers = try unlessAnswered(with: [403, 404], { try pages(of: list, in: packageName) }) {
            try read(offers, of: "offers", into: &reader)
            reader.markOffersComplete()
        }
        return reader.catalog
    }

    private func pages(of list: String, in packageName: String) throws -> [Tree] {
        let first = "/androidpublisher/v3/applications/\(packageName.urlEncoded)/\(list)?pageSize=1000"
        return try session.pages(from: first) {
            $0["nextPageToken"]?.text?.nonEmpty.map { "\(first)&pageToken=\($0.urlEncoded)" }
        }
    }

    private func read(_ pages: [Tree], of list: String, into reader: inout PlayReader) throws {
        for page in pages {
            let isEmpty = page.entries?.allSatisfy { $0.key == "nextPageToken" || $0.value.items.isEmpty } == true
            guard try isEmpty || reader.read(page, at: list) else {
                throw PullError.oddReply("the list of \(list) is not in the API's format")
            }
        }
    }
}
