#include <zlib.h>

// inflateInit2 is a macro, which Swift cannot import. Adding 16 to the window size selects gzip framing.
static inline int rw_gzip_init(z_stream *stream) { return inflateInit2(stream, MAX_WBITS + 16); }
