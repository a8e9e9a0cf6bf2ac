#include <dlfcn.h>
#include <microhttpd.h>
#include <stdbool.h>

// On Linux the library is loaded on demand, as libcurl is: only `serve` needs it, and it brings GnuTLS along.
#ifdef __APPLE__
#define RW_MHD(name) MHD_##name
static inline int rw_has_server(void) { return 1; }
#else
static inline void *rw_server_library(void) { return dlopen("libmicrohttpd.so.12", RTLD_LAZY); }
#define RW_MHD(name) ((__typeof__(&MHD_##name))dlsym(rw_server_library(), "MHD_" #name))
static inline int rw_has_server(void) { return rw_server_library() != NULL; }
#endif

/// Serves a listening socket with a thread for each connection, so that a handler may wait.
static inline struct MHD_Daemon *rw_serve(
    int socket, unsigned connections, unsigned idle_seconds, MHD_AccessHandlerCallback handle,
    MHD_RequestCompletedCallback finish, void *context) {
    return RW_MHD(start_daemon)(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_INTERNAL_POLLING_THREAD | MHD_USE_AUTO, 0, NULL, NULL, handle, context,
        MHD_OPTION_LISTEN_SOCKET, socket, MHD_OPTION_CONNECTION_LIMIT, connections, MHD_OPTION_CONNECTION_TIMEOUT,
        idle_seconds, MHD_OPTION_THREAD_STACK_SIZE, (size_t)8 << 20, MHD_OPTION_NOTIFY_COMPLETED, finish, NULL,
        MHD_OPTION_END);
}

static inline void rw_stop_serving(struct MHD_Daemon *daemon) { RW_MHD(stop_daemon)(daemon); }

// How the library's enums come out in Swift depends on its version, so their cases are only named here.
static inline enum MHD_Result rw_proceed(bool proceeds) { return proceeds ? MHD_YES : MHD_NO; }

static inline void rw_request_values(struct MHD_Connection *connection, bool of_query, MHD_KeyValueIterator visit, void *context) {
    RW_MHD(get_connection_values)(connection, of_query ? MHD_GET_ARGUMENT_KIND : MHD_HEADER_KIND, visit, context);
}

static inline struct MHD_Response *rw_response(const void *body, size_t size) {
    return RW_MHD(create_response_from_buffer)(size, (void *)body, MHD_RESPMEM_MUST_COPY);
}

static inline void rw_add_header(struct MHD_Response *response, const char *name, const char *value) {
    RW_MHD(add_response_header)(response, name, value);
}

/// Takes the response over.
static inline enum MHD_Result rw_respond(struct MHD_Connection *connection, unsigned status, struct MHD_Response *response) {
    enum MHD_Result result = RW_MHD(queue_response)(connection, status, response);
    RW_MHD(destroy_response)(response);
    return result;
}
