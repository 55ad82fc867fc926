#include "support/test.h"

#include <dlfcn.h>
#include <ftw.h>
#include <stdio.h>

#ifdef __SANITIZE_ADDRESS__
// Libraries stay loaded. Otherwise what Mesa's globals hold, which differs between processors, would count as leaked.
int dlclose(void *library) {
    (void)library;
    return 0;
}

// GCC 12's runtime guesses a loaded library's thread-local block from its address, and the leak check crashes when the
// guess is wrong.
const char *__asan_default_options(void);  // NOLINT(bugprone-reserved-identifier): the sanitizer's own hook.
const char *__asan_default_options(void) { // NOLINT(bugprone-reserved-identifier)
    return "intercept_tls_get_addr=0";
}

// Other people's memory: D-Bus keeps some each time that SDL opens it, and Mesa's drivers are not ours to mend.
const char *__lsan_default_suppressions(void);  // NOLINT(bugprone-reserved-identifier): the sanitizer's own hook.
const char *__lsan_default_suppressions(void) { // NOLINT(bugprone-reserved-identifier)
    return "leak:libdbus\nleak:_dri.so\nleak:libgallium\nleak:libLLVM\n";
}
#endif

static char scratch_folder[] = "/tmp/redgem-test-XXXXXX";
static RgTexts scratch_paths;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void remove_scratch(void) {
    nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    rg_texts_free(&scratch_paths);
}

const char *scratch_path(const char *name) {
    if (!scratch_paths.count) {
        assert_non_null(mkdtemp(scratch_folder));
        atexit(remove_scratch);
    }
    char *path = rg_path_join(scratch_folder, name);
    RG_PUSH(scratch_paths, path);
    return path;
}

const char *scratch_write(const char *name, const char *text) {
    const char *path = scratch_path(name);
    RgError err;
    if (!rg_file_write(path, text, strlen(text), &err)) fail_msg("%s", err.text);
    return path;
}

static void keep_message(void *user, RgSeverity severity, const char *text) {
    Messages *messages = user;
    size_t used = strlen(messages->text);
    snprintf(messages->text + used, sizeof messages->text - used, "%s: %s\n", rg_severity_name(severity), text);
}

Messages *new_messages(void) {
    Messages *messages = RG_NEW(Messages, 1);
    messages->report = (RgReport){.sink = keep_message, .user = messages};
    return messages;
}

void free_messages(Messages *messages) {
    rg_report_free(&messages->report);
    free(messages);
}
