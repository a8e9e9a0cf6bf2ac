/// Google's answer that lists voided purchases. Without any, it has no key of its own to know it by.
package enum VoidedPage {
    package static let family: String = "google.voided-purchase"
    package static let listKey: String = "voidedPurchases"
    package static let keys: Set<String> = [listKey, "pageInfo", "tokenPagination"]
}
