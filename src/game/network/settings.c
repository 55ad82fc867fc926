#include "game/network/settings.h"

#include "net/transport.h"

#define AT(field) offsetof(RgNetworkSettings, field)

static const RgProp rows[] = {
    {"player", RG_PROP_TEXT, AT(player), "", .help = "The object or prefab file that each player gets a copy of."},
    {"name", RG_PROP_TEXT, AT(name), "", .help = "Both ends must have the same. If unset, the title or the folder's."},
    {"version", RG_PROP_TEXT, AT(version), "", .help = "Both ends must have the same."},
    {"max_players", RG_PROP_INTEGER, AT(max_players), "256", .min = 1, .max = RG_PLAYER_LIMIT, .help = "At a time."},
    {"rate", RG_PROP_NUMBER, AT(rate), "30", .min = 1, .max = 60, .unit = "updates a second",
     .help = "To each client."},
    {"range", RG_PROP_NUMBER, AT(range), "100", .min = 1, .max = 1e6F, .unit = "m", .help = "How far a player hears."},
    {"bytes_per_second", RG_PROP_NUMBER, AT(bytes_per_second), "7500", .min = 1000, .max = 1e5F,
     .help = "To each client, with all headers."},
    {"rewind", RG_PROP_NUMBER, AT(rewind), "0.5", .max = 1, .unit = "s",
     .help = "The furthest back that a hit is judged."},
    {"camera_reach", RG_PROP_NUMBER, AT(camera_reach), "50", .max = 1e4F, .unit = "m",
     .help = "How far from a player's object the server believes their camera to be."},
    {"save_every", RG_PROP_NUMBER, AT(save_every), "30", .min = 0.1F, .max = 86400, .unit = "s",
     .help = "For each player."},
    {"resume_position", RG_PROP_FLAG, AT(resume_position), "true", .help = "A player comes back where they left."},
};

static const RgSchema schema = {"network", rows, RG_COUNT(rows)};

void rg_network_settings_read(RgNetworkSettings *settings, json_t *table, RgWhere where, RgReport *report) {
    rg_schema_reset(&schema, settings);
    settings->texts = json_object();
    rg_schema_load(&schema, table, settings, settings->texts, where, report);
    const char *key;
    json_t *value;
    json_object_foreach (table, key, value)
        if (!rg_schema_find(&schema, key) && !rg_schema_guess(&schema, key) && key[0] != '_' && key[0] != '$')
            rg_report(report, RG_WARNING, where, "\"%s\" is not a setting; remove it, or start a comment's key with _",
                      key);
}
