#include <sqlite3.h>

// SQLITE_TRANSIENT is a cast, which Swift does not import.
static inline int rw_bind_text(sqlite3_stmt *statement, int place, const char *text, sqlite3_uint64 size) {
    return sqlite3_bind_text64(statement, place, text, size, SQLITE_TRANSIENT, SQLITE_UTF8);
}

static inline int rw_bind_blob(sqlite3_stmt *statement, int place, const void *bytes, sqlite3_uint64 size) {
    return sqlite3_bind_blob64(statement, place, bytes, size, SQLITE_TRANSIENT);
}
