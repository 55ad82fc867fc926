// What runs an exported server under systemd, or in a container.
#include <string.h>

#include "base/file.h"
#include "game/export/parts.h"

static const char unit[] = "# Copy this folder to /opt/%1$s, then run: systemctl enable --now /opt/%1$s/%1$s.service\n"
                           "[Unit]\n"
                           "Description=Game server (%1$s)\n"
                           "After=network.target\n\n"
                           "[Service]\n"
                           "ExecStart=%2$s\"/opt/%1$s/%3$s\" --bind 0.0.0.0 --port 7777 --data ${STATE_DIRECTORY}\n"
                           "Restart=on-failure\n"
                           "RestartSec=5\n"
                           "DynamicUser=yes\n"
                           "StateDirectory=%1$s\n"
                           "StateDirectoryMode=0700\n"
                           "ProtectHome=yes\n"
                           "PrivateDevices=yes\n"
                           "CapabilityBoundingSet=\n"
                           "RestrictAddressFamilies=AF_INET AF_INET6 AF_UNIX\n"
                           "SystemCallFilter=@system-service\n"
                           "SystemCallErrorNumber=EPERM\n\n"
                           "[Install]\n"
                           "WantedBy=multi-user.target\n";

static const char container[] =
    "# podman build -t %1$s . && podman run -p 7777:7777/udp -v %1$s:/data %1$s\n"
    "FROM debian:12-slim\n"
    "COPY . /server/\n"
    "RUN install -d -o nobody -m 700 /data\n"
    "USER nobody\n"
    "VOLUME /data\n"
    "EXPOSE 7777/udp\n"
    "ENTRYPOINT [\"/server/%2$s\", \"--bind\", \"0.0.0.0\", \"--port\", \"7777\", \"--data\", \"/data\"]\n";

// A name that suits a unit, a folder and an image: lower-case words with hyphens between.
static char *plain_name(const char *name) {
    char *plain = rg_alloc(strlen(name) + sizeof "-server", 1), *end = plain;
    for (; *name; name++) {
        char letter = (char)(*name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : *name);
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) *end++ = letter;
        else if (end > plain && end[-1] != '-') *end++ = '-';
    }
    if (end > plain && end[-1] != '-') *end++ = '-';
    memcpy(end, "server", sizeof "server");
    return plain;
}

// For use between double quotes.
static char *escape(const char *text, const char *doubled) {
    char *escaped = rg_alloc(strlen(text) * 2 + 1, 1), *end = escaped;
    for (; *text; *end++ = *text++) {
        if (strchr("\"\\", *text)) *end++ = '\\';
        else if (strchr(doubled, *text)) *end++ = *text;
    }
    return escaped;
}

static bool write_text(const char *folder, const char *name, char *text, RgError *err) {
    char *path = rg_path_join(folder, name);
    bool ok = rg_file_write(path, text, strlen(text), err);
    free(path);
    free(text);
    return ok;
}

bool rg_export_service_files(const char *folder, const char *name, RgError *err) {
    char *plain = plain_name(name), *unit_file = rg_format("%s.service", plain);
    char *in_unit = escape(name, "%$"), *in_container = escape(name, "");
    // systemd takes these letters in an argument, but not in the program's own path.
    const char *launcher = strpbrk(name, "\"'\\$*?[") ? "/usr/bin/nice -n 0 " : "";
    bool ok = write_text(folder, unit_file, rg_format(unit, plain, launcher, in_unit), err) &&
              write_text(folder, "Containerfile", rg_format(container, plain, in_container), err);
    free(plain);
    free(unit_file);
    free(in_unit);
    free(in_container);
    return ok;
}
