// Jolt's library uses AVX2 as soon as it is loaded, before main could say what is wrong. Only a program's
// pre-initialisers run earlier than that.
#include <unistd.h>

// The sanitizers may not have started yet.
__attribute__((no_sanitize("address", "undefined", "thread"))) static void require_avx2(void) {
    static const char message[] = "redgem: this processor has no AVX2, which the physics needs; "
                                  "use one made since about 2015, or turn AVX2 on for this virtual machine\n";
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx2")) return;
    (void)!write(STDERR_FILENO, message, sizeof message - 1);
    _exit(1);
}

__attribute__((section(".preinit_array"), used)) void (*const rg_processor_check)(void) = require_avx2;
