import CMicroHTTPD
import Foundation

/// Serves HTTP through libmicrohttpd for as long as it is kept. The handler runs on each connection's own thread.
package final class HTTPServer {
    package typealias Handler = @Sendable (HTTPRequest) -> HTTPResponse

    package static let largestBody: Int = 4 << 20
    private static let mostConnections: UInt32 = 900
    private static let idleSeconds: UInt32 = 120

    /// What libmicrohttpd is given a pointer to.
    private final class Box<Content> {
        var content: Content

        init(_ content: Content) { self.content = content }

        static func at(_ pointer: UnsafeMutableRawPointer) -> Box {
            Unmanaged.fromOpaque(pointer).takeUnretainedValue()
        }
    }

    /// The body so far, or nil once it has grown too large.
    private typealias Upload = Box<[UInt8]?>

    package let url: String
    private let daemon: OpaquePointer
    private let handler: Box<Handler>

    package init(host: String, port: Int, handler: @escaping Handler) throws(ServerError) {
        guard rw_has_server() != 0 else {
            throw ServerError(description: "serve needs libmicrohttpd; install libmicrohttpd12")
        }
        let socket = try ListeningSocket(host: host, port: port)
        self.handler = Box(handler)
        let receive: MHD_AccessHandlerCallback = { context, connection, path, method, _, data, size, state in
            guard let context, let path, let method, let size, let state else { return rw_proceed(false) }
            guard let upload = state.pointee.map(Upload.at) else {
                state.pointee = Unmanaged.passRetained(Upload([])).toOpaque()
                return rw_proceed(true)
            }
            guard size.pointee == 0 else {
                // The rest of an oversized body is read and dropped, since a client that is cut off never sees the status.
                if (upload.content?.count ?? 0) + size.pointee > HTTPServer.largestBody { upload.content = nil }
                upload.content? += UnsafeRawBufferPointer(start: data, count: size.pointee)
                size.pointee = 0
                return rw_proceed(true)
            }
            let request = HTTPRequest(
                method: String(cString: method), path: String(cString: path),
                query: HTTPServer.values(inQuery: true, of: connection),
                headers: Dictionary(
                    HTTPServer.values(inQuery: false, of: connection).map { ($0.lowercased(), $1) }, uniquingKeysWith: +
                ),
                body: upload.content?[...] ?? [], isTooLarge: upload.content == nil)
            return HTTPServer.send(Box<Handler>.at(context).content(request), over: connection)
        }
        let finish: MHD_RequestCompletedCallback = { _, _, state, _ in
            if let upload = state?.pointee { Unmanaged<Upload>.fromOpaque(upload).release() }
            state?.pointee = nil
        }
        let context = Unmanaged.passUnretained(self.handler).toOpaque()
        guard let daemon = rw_serve(socket.descriptor, Self.mostConnections, Self.idleSeconds, receive, finish, context)
        else {
            throw ServerError(description: "libmicrohttpd could not start")
        }
        self.daemon = daemon
        url = "http://" + socket.authority
    }

    deinit { rw_stop_serving(daemon) }

    private static func values(inQuery: Bool, of connection: OpaquePointer?) -> [String: [String]] {
        typealias Values = Box<[String: [String]]>
        let values = Values([:])
        let collect: MHD_KeyValueIterator = { context, _, name, value in
            guard let context, let name else { return rw_proceed(false) }
            Values.at(context).content[String(cString: name), default: []].append(
                value.map { String(cString: $0) } ?? "")
            return rw_proceed(true)
        }
        rw_request_values(connection, inQuery, collect, Unmanaged.passUnretained(values).toOpaque())
        return values.content
    }

    private static func send(_ response: HTTPResponse, over connection: OpaquePointer?) -> MHD_Result {
        guard let made = rw_response(response.body, response.body.count) else { return rw_proceed(false) }
        for (name, value) in response.headers { rw_add_header(made, name, value) }
        return rw_respond(connection, UInt32(clamping: response.status), made)
    }
}
