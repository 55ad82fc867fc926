// Gathers the console's messages.
#include <string.h>

#include "base/text.h"
#include "editor/state.h"
#include "world/object.h"

enum { MOST_MESSAGES = 2000, LONGEST_LINE = 1000 };

void rg_console_start(RgConsole *console) {
    for (int source = 0; source < RG_SOURCE_COUNT; source++)
        console->inlets[source] = (RgConsoleInlet){console, (RgMessageSource)source};
}

// Drops those that no source says any longer.
static void sweep(RgConsole *console) {
    uint32_t kept = 0;
    RG_EACH (message, console->messages) {
        if (message->sources) {
            console->messages.items[kept++] = *message;
            continue;
        }
        free(message->text);
        free(message->object);
    }
    console->messages.count = kept;
}

void rg_console_drop(RgConsole *console, RgMessageSource source) {
    RG_EACH (message, console->messages) message->sources &= ~(1U << source);
    sweep(console);
}

void rg_console_free(RgConsole *console) {
    for (int source = 0; source < RG_SOURCE_COUNT; source++) rg_console_drop(console, (RgMessageSource)source);
    free(console->messages.items);
    free(console->unfinished.items);
}

// A script that prints in every step must not push the errors out.
static void make_room(RgConsole *console) {
    uint32_t excess = console->messages.count < MOST_MESSAGES ? 0 : MOST_MESSAGES / 4;
    for (RgSeverity severity = RG_NOTE; excess && severity < RG_SEVERITY_COUNT; severity++) {
        RG_EACH (message, console->messages) {
            if (!excess || message->severity != severity) continue;
            message->sources = 0;
            excess--;
        }
    }
    sweep(console);
}

// Takes `text` and `object`. A problem is listed once, and a note once for each run of it.
static void keep(RgConsole *console, RgMessageSource source, RgSeverity severity, char *text, char *object) {
    size_t length = strlen(text);
    RgObjectId printer = severity == RG_NOTE && !object ? console->printer : (RgObjectId){0};
    RG_EACH (old, console->messages) {
        bool is_last = old + 1 == console->messages.items + console->messages.count;
        if (severity == RG_NOTE && source != RG_FROM_CHECK && !is_last) continue;
        if (old->severity == severity && strcspn(old->text, "\n") == length && strncmp(old->text, text, length) == 0 &&
            rg_object_same(old->printer, printer)) {
            old->repeats += old->sources >> source & 1;
            old->sources |= 1U << source;
            if (source == RG_FROM_EDITOR) old->serial = ++console->last_serial;
            free(text);
            free(object);
            return;
        }
    }
    if (console->messages.count >= MOST_MESSAGES) make_room(console);
    RG_PUSH(console->messages, (RgMessage){1U << source, severity, text, object, 1, ++console->last_serial, printer});
}

// As base/error.h composes it: file: "Object": what is wrong.
static char *object_named_in(const char *text) {
    const char *start = text[0] == '"' ? text : strstr(text, ": ");
    if (start && start != text) start += 2;
    const char *end = start && *start == '"' ? strstr(start + 1, "\": ") : NULL;
    return end ? rg_format("%.*s", (int)(end - start - 1), start + 1) : NULL;
}

static const char *within_game(const RgConsole *console, const char *text) {
    size_t length = console->game_folder ? strlen(console->game_folder) : 0;
    return length && strncmp(text, console->game_folder, length) == 0 && text[length] == '/' ? text + length + 1 : text;
}

void rg_console_add(RgConsole *console, RgMessageSource source, RgSeverity severity, const char *text) {
    keep(console, source, severity, rg_copy_text(within_game(console, text)), object_named_in(text));
}

void rg_console_say(RgConsole *console, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    keep(console, RG_FROM_EDITOR, RG_NOTE, rg_format_list(format, arguments), NULL);
    va_end(arguments);
}

static void take_report(void *user, RgSeverity severity, const char *text) {
    const RgConsoleInlet *inlet = user;
    rg_console_add(inlet->console, inlet->source, severity, text);
}

RgReport rg_console_report(RgConsole *console, RgMessageSource source) {
    return (RgReport){take_report, &console->inlets[source]};
}

static void take_line(RgConsole *console, const char *line) {
    static const char frame[] = "    from ";
    RgMessage *last = console->messages.count ? &console->messages.items[console->messages.count - 1] : NULL;
    char text[4 * LONGEST_LINE];
    rg_text_escape(text, sizeof text, line);
    if (!last || last->severity != RG_PROBLEM || strncmp(text, frame, strlen(frame)) != 0) {
        keep(console, RG_FROM_PLAY, RG_NOTE, rg_copy_text(text), NULL);
        return;
    }
    char *longer = rg_format("%s\n%s%s", last->text, frame, within_game(console, text + strlen(frame)));
    free(last->text);
    last->text = longer;
}

static ssize_t take_output(void *user, const char *bytes, size_t size) {
    RgConsole *console = user;
    for (const char *at = bytes; at < bytes + size; at++) {
        if (*at != '\n' && console->unfinished.count < LONGEST_LINE)
            RG_PUSH(console->unfinished, *at == '\t' || !*at ? ' ' : *at);
        if (*at != '\n') continue;
        RG_PUSH(console->unfinished, 0);
        take_line(console, console->unfinished.items);
        console->unfinished.count = 0;
    }
    return (ssize_t)size;
}

void rg_console_name_printers(RgEditor *editor) {
    RgConsole *console = &editor->console;
    for (uint32_t i = console->messages.count; i-- && console->messages.items[i].serial > console->named_serial;) {
        RgMessage *message = &console->messages.items[i];
        const RgObject *object = rg_object_get(rg_editor_sim(editor)->world, message->printer);
        if (!object || message->object) continue;
        message->object = rg_copy_text(object->name);
        message->id = rg_editor_id_of(editor, object->id);
    }
    console->named_serial = console->last_serial;
}

FILE *rg_console_stream(RgConsole *console) {
    console->unfinished.count = 0;
    FILE *stream = fopencookie(console, "w", (cookie_io_functions_t){.write = take_output});
    if (stream) setvbuf(stream, NULL, _IONBF, 0);
    return stream;
}
