#include "game/export/parts.h"
bool rg_export_service_files(const char *folder, const char *name, RgError *err) {
    return rg_fail(err, (RgWhere){.file = folder, .object = name}, "no server");
}
