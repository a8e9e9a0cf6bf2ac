#include <curl/curl.h>
#include <dlfcn.h>

// libcurl is loaded on demand. It brings some thirty libraries, which would double the start of every other command,
// and which a Spark executor need not have.
static inline void *rw_curl_library(void) {
#ifdef __APPLE__
    return dlopen("libcurl.4.dylib", RTLD_LAZY);
#else
    return dlopen("libcurl.so.4", RTLD_LAZY);
#endif
}

#define RW_CURL(name) ((__typeof__(&curl_##name))dlsym(rw_curl_library(), "curl_" #name))

/// Null if libcurl is not installed.
static inline CURL *rw_open(void) { return rw_curl_library() ? RW_CURL(easy_init)() : NULL; }
static inline void rw_close(CURL *curl) { RW_CURL(easy_cleanup)(curl); }
static inline void rw_reset(CURL *curl) { RW_CURL(easy_reset)(curl); }
static inline void rw_set_number(CURL *curl, CURLoption option, long value) { RW_CURL(easy_setopt)(curl, option, value); }
static inline void rw_set_text(CURL *curl, CURLoption option, const char *text) { RW_CURL(easy_setopt)(curl, option, text); }

/// Returns null, or why no reply came. A header without a value is not sent.
/// `receive` is given `body` with each piece of the body, and `head` with each line of the head.
static inline const char *rw_perform(CURL *curl, const char *header, curl_write_callback receive, void *body, void *head) {
    struct curl_slist *headers = RW_CURL(slist_append)(NULL, header);
    RW_CURL(easy_setopt)(curl, CURLOPT_HTTPHEADER, headers);
    RW_CURL(easy_setopt)(curl, CURLOPT_WRITEFUNCTION, receive);
    RW_CURL(easy_setopt)(curl, CURLOPT_WRITEDATA, body);
    RW_CURL(easy_setopt)(curl, CURLOPT_HEADERDATA, head);
    CURLcode code = RW_CURL(easy_perform)(curl);
    RW_CURL(slist_free_all)(headers);
    return code == CURLE_OK ? NULL : RW_CURL(easy_strerror)(code);
}

static inline long rw_status(CURL *curl) {
    long status = 0;
    RW_CURL(easy_getinfo)(curl, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

static inline long rw_retry_after(CURL *curl) {
    curl_off_t seconds = 0;
    RW_CURL(easy_getinfo)(curl, CURLINFO_RETRY_AFTER, &seconds);
    return (long)seconds;
}
