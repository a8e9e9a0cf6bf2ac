/// What each side says of one product id. Nil is absent, or for purchases not checked.
package struct ProductRow: Sendable {
    package let id: String
    package let store: String?
    package let server: String?
    package let purchases: Int?

    package init(id: String, store: String?, server: String?, purchases: Int?) {
        self.id = id
        self.store = store
        self.server = server
        self.purchases = purchases
    }
}
