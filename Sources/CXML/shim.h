#include <libxml/xmlversion.h>

// With this, libxml2 includes the system's ICU headers, which clash with Foundation's. It only affects the layout of
// encoding handlers, which are not used here.
#undef LIBXML_ICU_ENABLED

#include <libxml/parser.h>
#include <libxml/tree.h>
