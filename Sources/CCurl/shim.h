#include <curl/curl.h>

// Swift cannot call variadic functions.
static inline void rw_set_number(CURL *curl, CURLoption option, long value) { curl_easy_setopt(curl, option, value); }
static inline void rw_set_text(CURL *curl, CURLoption option, const char *text) { curl_easy_setopt(curl, option, text); }
static inline void rw_set_headers(CURL *curl, struct curl_slist *list) { curl_easy_setopt(curl, CURLOPT_HTTPHEADER, list); }

static inline void rw_set_receiver(CURL *curl, curl_write_callback receive, void *context) {
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, context);
}

static inline long rw_status(CURL *curl) {
    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

static inline long rw_retry_after(CURL *curl) {
    curl_off_t seconds = 0;
    curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &seconds);
    return (long)seconds;
}
