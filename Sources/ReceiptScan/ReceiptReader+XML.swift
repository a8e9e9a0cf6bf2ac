import ReceiptFormats
import ReceiptSchemas
import ReceiptWire
import ReceiptXML

extension ReceiptReader {
    /// A reader of all that a dump may hold, XML included.
    package init(schemas: SchemaSet, trust: Trust) { self.init(schemas: schemas, trust: trust, parseXML: Document.xml) }
}
