import ReceiptCatalog
import ReceiptWire

/// How to read the files that a scenario or a list of stubs names. One that came over HTTP has none.
package struct ReferencedFiles {
    let catalog: (_ path: String) throws -> [Product]
    let content: (_ path: String) throws -> Bytes

    package init(catalog: @escaping (String) throws -> [Product], content: @escaping (String) throws -> Bytes) {
        self.catalog = catalog
        self.content = content
    }
}
