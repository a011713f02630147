// What the WebAssembly asks of JavaScript, in src/api/js. The JavaScript engine has the tables and
// the parser that the native build takes from iconv, utf8proc and jansson.
#pragma once

#include "api/tsume.h"
#include "base/buffer.h"

#ifdef __wasm__
#define IMPORTED(name) __attribute__((import_module("host"), import_name(name)))
#define EXPORTED(name) __attribute__((export_name(name)))
#else // for the linter
#define IMPORTED(name)
#define EXPORTED(name)
#endif

IMPORTED("event") bool host_event(TsumeEvent event, const char *text, size_t length);

// The character's compatibility decomposition (NFKD) if that is one character, else -1.
IMPORTED("decompose") int32_t host_decompose(int32_t code);

// As the functions of format/text/encoding.h. A decoder is a number, and 0 is none.
IMPORTED("decoderOpen") uintptr_t host_decoder_open(const char *encoding);
IMPORTED("decoderClose") void host_decoder_close(uintptr_t decoder);
IMPORTED("decoderRun")
size_t host_decoder_run(uintptr_t decoder, const char *bytes, size_t count, Buffer *out);

// One byte, or two with the first above the second; -1 if CP932 lacks the character.
IMPORTED("cp932Code") int32_t host_cp932_code(int32_t code);

// Adds the values of a JSON text to `out`, laid out as jansson.h says, and returns 0. If the text
// is not valid it adds the reason, and returns the fault's line, or 1 if the engine does not say.
IMPORTED("parseJson")
int host_parse_json(const char *text, size_t length, int max_depth, Buffer *out);

// What JavaScript calls, beside malloc(), free() and the functions of tsume.h.

EXPORTED("run")
TsumeStatus wasm_run(Tsume *tsume, const char *command, const char *input, size_t length,
                     const char *options);

// Lengthens the buffer, and gives the place of the new bytes. NULL if out of memory.
EXPORTED("extend") char *wasm_extend(Buffer *buffer, size_t count);
