#include <archive.h>
#include <archive_entry.h>
#include <dlfcn.h>
#include <locale.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

// libarchive is loaded on demand, so that a machine without it still reads everything else, and starts no slower.
static inline void *rw_archive_library(void) {
    static void *library;
#ifdef __APPLE__
    return library ? library : (library = dlopen("libarchive.2.dylib", RTLD_LAZY));
#else
    return library ? library : (library = dlopen("libarchive.so.13", RTLD_LAZY));
#endif
}

#define RW_ARCHIVE(name) ((__typeof__(&archive_##name))dlsym(rw_archive_library(), "archive_" #name))

/// Reads zip and tar if `filter` is ARCHIVE_FILTER_NONE, and otherwise undoes that one compression.
/// Null if libarchive is not installed.
static inline struct archive *rw_archive_new(int filter) {
    if (!rw_archive_library()) return NULL;
    struct archive *archive = RW_ARCHIVE(read_new)();
    if (filter == ARCHIVE_FILTER_NONE) {
        RW_ARCHIVE(read_support_format_zip_streamable)(archive);
        RW_ARCHIVE(read_support_format_tar)(archive);
        // Files that were joined with cat would otherwise end after the first.
        RW_ARCHIVE(read_set_format_option)(archive, "tar", "read_concatenated_archives", "1");
    } else {
        RW_ARCHIVE(read_support_format_raw)(archive);
        RW_ARCHIVE(read_support_format_empty)(archive);
        RW_ARCHIVE(read_append_filter)(archive, filter);
    }
    return archive;
}

static inline int rw_archive_open(struct archive *archive, void *context, archive_read_callback *read) {
    return RW_ARCHIVE(read_open)(archive, context, NULL, read, NULL);
}

/// libarchive gives names in the encoding of the thread's locale, and loses those that it cannot spell.
static inline int rw_archive_next(struct archive *archive, const char **name, int *is_file) {
#ifdef __APPLE__
    locale_t unicode = newlocale(LC_CTYPE_MASK, "UTF-8", NULL);
#else
    locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
#endif
    locale_t before = uselocale(unicode);
    struct archive_entry *entry;
    int status = RW_ARCHIVE(read_next_header)(archive, &entry);
    if (status == ARCHIVE_OK || status == ARCHIVE_WARN) {
        *name = RW_ARCHIVE(entry_pathname)(entry);
        *is_file = RW_ARCHIVE(entry_filetype)(entry) == AE_IFREG && !RW_ARCHIVE(entry_hardlink)(entry);
    }
    uselocale(before);
    if (unicode) freelocale(unicode);
    return status;
}

static inline la_ssize_t rw_archive_read(struct archive *archive, void *buffer, size_t size) {
    return RW_ARCHIVE(read_data)(archive, buffer, size);
}

static inline const char *rw_archive_error(struct archive *archive) { return RW_ARCHIVE(error_string)(archive); }
static inline void rw_archive_free(struct archive *archive) { RW_ARCHIVE(read_free)(archive); }
