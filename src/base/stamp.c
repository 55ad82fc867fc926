#include "base/stamp.h"

#include <sys/stat.h>

#include "base/map.h"

uint64_t rg_file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return 0;
    const uint64_t parts[] = {status.st_dev, status.st_ino, (uint64_t)status.st_size, (uint64_t)status.st_ctim.tv_sec,
                              (uint64_t)status.st_ctim.tv_nsec};
    return rg_hash_bytes(0, parts, sizeof parts) | 1;
}

void rg_stamped_files_add(RgStampedFiles *files, const char *path) {
    RG_PUSH(*files, (RgStampedFile){rg_copy_text(path), rg_file_stamp(path)});
}

void rg_stamped_files_append(RgStampedFiles *files, const RgStampedFiles *more) {
    RG_EACH (file, *more) RG_PUSH(*files, (RgStampedFile){rg_copy_text(file->path), file->stamp});
}

bool rg_stamped_files_changed(const RgStampedFiles *files, const char *saved) {
    uint64_t saved_stamp = saved ? rg_file_stamp(saved) : 0;
    RG_EACH (file, *files)
        if (rg_file_stamp(file->path) != file->stamp || (saved_stamp && file->stamp == saved_stamp)) return true;
    return false;
}

void rg_stamped_files_free(RgStampedFiles *files) {
    RG_EACH (file, *files) free(file->path);
    free(files->items);
    *files = (RgStampedFiles){0};
}
