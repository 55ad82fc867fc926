// The tables of docs/properties.md are written from the schema. To write them again after changing a row:
//   REDGEM_WRITE_MANUAL=1 build/tests/world_manual_test
#include <stdio.h>

#include "support/test.h"
#include "world/components.h"
#include "world/environment.h"
#include "world/particles.h"
#include "world/ui_element.h"

static void write_values(FILE *out, const RgProp *prop) {
    static const char *const kinds[] = {
        [RG_PROP_FLAG] = "flag", [RG_PROP_COLOR] = "color", [RG_PROP_TEXT] = "text", [RG_PROP_RECT] = "four numbers"};
    if (prop->choices)
        for (int i = 0; prop->choices[i]; i++) fprintf(out, "%s`%s`", i ? ", " : "", prop->choices[i]);
    else if (prop->type == RG_PROP_NUMBER || prop->type == RG_PROP_INTEGER)
        fprintf(out, "%g to %g%s%s", prop->min, prop->max, prop->unit ? " " : "", prop->unit ? prop->unit : "");
    else fputs(kinds[prop->type], out);
}

static void write_table(FILE *out, const RgSchema *schema) {
    fputs("| property | values | default | meaning |\n|---|---|---|---|\n", out);
    for (const RgProp *prop = schema->rows; prop < schema->rows + schema->count; prop++) {
        fprintf(out, "| `%s` | ", prop->name);
        write_values(out, prop);
        if (prop->initial && prop->initial[0]) fprintf(out, " | `%s` | %s |\n", prop->initial, prop->help);
        else fprintf(out, " | | %s |\n", prop->help);
    }
}

// Replaces the table that follows each schema's marker.
static char *with_fresh_tables(const char *page) {
    const RgSchema *schemas[] = {&rg_object_schema,  &rg_material_schema, &rg_environment_schema,
                                 &rg_emitter_schema, &rg_ui_schema,       &rg_mesh_schema,
                                 &rg_look_schema,    &rg_light_schema,    &rg_camera_schema};
    char *fresh;
    size_t size;
    FILE *out = open_memstream(&fresh, &size);
    for (size_t i = 0; i < RG_COUNT(schemas); i++) {
        char marker[64];
        snprintf(marker, sizeof marker, "<!-- %s schema -->\n", schemas[i]->owner);
        const char *table = strstr(page, marker);
        assert_non_null(table);
        table += strlen(marker);
        fwrite(page, 1, (size_t)(table - page), out);
        write_table(out, schemas[i]);
        for (page = table; *page == '|';) page += strcspn(page, "\n") + 1;
    }
    fputs(page, out);
    fclose(out);
    return fresh;
}

TEST(the_manual_lists_the_schema) {
    const char *path = RG_SOURCE_FOLDER "/docs/properties.md";
    RgError err;
    char *page = rg_file_read_text(path, 1 << 20, &err);
    assert_non_null(page);
    char *fresh = with_fresh_tables(page);
    if (getenv("REDGEM_WRITE_MANUAL")) assert_true(rg_file_write(path, fresh, strlen(fresh), &err));
    else if (strcmp(page, fresh) != 0) fail_msg("%s is out of date; run this test with REDGEM_WRITE_MANUAL=1", path);
    free(fresh);
    free(page);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_manual_lists_the_schema)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
