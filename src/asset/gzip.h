// Files packed by gzip, which an exported game's models are.
#pragma once
#include "base/file.h"

// A larger one would add more than about 50 ms to loading.
enum { RG_MAX_GZIP_BYTES = 16 << 20 };

bool rg_is_gzip(RgBytes file);
RgBytes rg_gzip_pack(RgBytes plain); // Of at most RG_MAX_GZIP_BYTES.
bool rg_gzip_unpack(RgBytes packed, RgWhere where, RgBytes *out, RgError *err);
