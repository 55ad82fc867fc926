// The URIs by which a glTF file holds or names its buffers and images. Results are released with free().
#pragma once
#include "base/file.h"

bool rg_uri_is_data(const char *uri);
bool rg_uri_is_remote(const char *uri);
bool rg_uri_decode_data(const char *uri, RgBytes *out); // False if it is malformed.
char *rg_uri_unescape(const char *uri, size_t *size);   // Undoes percent escapes, once. `size` may be NULL.
// The existing file that `uri` means in the model at `model_path`, or NULL.
char *rg_uri_find_file(const char *model_path, const char *uri);
