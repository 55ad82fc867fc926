// The glTF extensions that the engine understands.
#pragma once
#include <jansson.h>

#include "base/error.h"

json_t *rg_gltf_extension(const json_t *owner, const char *name); // NULL if `owner` is NULL or lacks it.
json_t *rg_gltf_meshopt_extension(const json_t *owner);           // Under either of its two names.
bool rg_gltf_check_required_extensions(const json_t *root, RgWhere where, RgError *err);
