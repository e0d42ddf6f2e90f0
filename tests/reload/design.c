#include "reload/design.h"

static const char *any_storage(uint64_t *random) {
    return ONE_OF(random, "", "storage: sparse, ");
}

static void write_schemas(kith_text *text, uint64_t random) {
    kith_text_format(text, "- {enum: Mood, values: %s}\n",
                     ONE_OF(&random, "[calm, angry]", "[angry, sad, calm]"));
    kith_text_format(text, "- {struct: Drop, fields: {%s}}\n",
                     ONE_OF(&random, "count: i32", "mood: Mood, count: f64"));
    kith_text_format(text, "- {component: Health, %s", any_storage(&random));
    kith_text_format(text, "fields: {max: {type: i32, default: %s}}}\n", ONE_OF(&random, "1", "2"));
    kith_text_format(text, "- {component: Looks, %s", any_storage(&random));
    kith_text_format(
        text, "fields: {%s}}\n",
        ONE_OF(&random, "name: string, mood: Mood", "mood: Mood, size: f32, name: any"));
    kith_text_format(text, "- {component: Bag, %s", any_storage(&random));
    kith_text_format(text, "fields: {items: {type: list<Drop>, owned: %s}}}\n",
                     ONE_OF(&random, "true", "false"));
    kith_text_format(text, "- {component: Enemy, %s", any_storage(&random));
    kith_text_format(text, "%s fields: {%s}}\n",
                     ONE_OF(&random, "", "provides: Foe,", "provides: Threat,"),
                     ONE_OF(&random, "", "rank: {type: u8, default: 3}"));
    kith_text_format(text, "- {component: Aims, %s", any_storage(&random));
    kith_text_format(text, "fields: {%sat: entity}}\n",
                     ONE_OF(&random, "", "also: {type: list<entity>, owned: true}, "));
    kith_text_format(text, "- {relation: Guards, fields: {%s}}\n",
                     ONE_OF(&random, "radius: i32", "post: vec3, radius: f32"));
    kith_text_add(text, "- {relation: Wields}\n");
    kith_text_format(text, "- {record: Gas, fields: {%s}}\n",
                     ONE_OF(&random, "weight: i32", "next: Gas, weight: f32"));
    const char *number = ONE_OF(&random, "i32", "i64", "f64");
    kith_text_format(text, "- {component: Tank, %s", any_storage(&random));
    kith_text_format(text,
                     "fields: {%sroll: range<%s>, level: {type: %s, from: roll}, fuel: Gas,\n"
                     "  left: {type: %s, from: level}, heat: {type: i32, state: true},\n"
                     "  holds: 'map<Gas, i32>'}}\n",
                     ONE_OF(&random, "", "seal: optional<u8>, "), number, number, number);
}

static void write_tank(kith_text *text, const design *plan, uint64_t *random) {
    kith_text_format(text, "Tank: {roll: %s, ",
                     ONE_OF(random, "[1, 900]", "{$const: base}", "[50, 60]"));
    kith_text_format(text, "fuel: gas%u, ", plan->gas);
    kith_text_format(text, "holds: {gas%u: %s}}, ", plan->gas,
                     ONE_OF(random, "1", "{$const: base}"));
}

static void write_formerly(kith_text *text, const char *stem, unsigned generation) {
    kith_text_add(text, "formerly: [");
    for (unsigned i = 0; i < generation; i++) {
        kith_text_format(text, "%s%u, ", stem, i);
    }
    kith_text_add(text, "]");
}

static void write_modes(kith_text *text, const design *plan, uint64_t *random) {
    kith_text_add(text, "modes: {");
    if (random_below(random, 3)) {
        kith_text_format(text, "lit%u: {", plan->gas);
        write_formerly(text, "lit", plan->gas);
        kith_text_add(text, ", components: {");
        write_tank(text, plan, random);
        kith_text_format(text, "%s}}, ", ONE_OF(random, "", "$remove: [Looks]", "Aims: {at: .}"));
    }
    for (size_t i = random_below(random, 3); i < 2; i++) {
        kith_text_format(text, "%s: {group: age, components: {%s}}, ", i ? "old" : "young",
                         ONE_OF(random, "Health: {max: {$mul: 3}}", "Enemy: {}, Looks: {name: bo}",
                                "$remove: [Health, Tank]", "Bag: {items: {$add: [{count: 5}]}}"));
    }
    kith_text_add(text, "}, ");
}

static void write_components(kith_text *text, const design *plan, uint64_t *random,
                             const char *path) {
    kith_text_format(
        text, "components: {%s",
        ONE_OF(random, "", "Health: {}, ", "Health: {max: 7}, ", "Health: {max: {$add: 2}}, "));
    kith_text_add(text, ONE_OF(random, "", "Looks: {name: ann}, ", "Looks: {mood: angry}, "));
    kith_text_add(text, ONE_OF(random, "", "Bag: {}, ", "Bag: {items: {$add: [{count: 2}]}}, "));
    kith_text_add(text, ONE_OF(random, "", "", "Enemy: {}, ", "EntityIdentifier: {}, "));
    if (random_below(random, 4) == 0) {
        write_tank(text, plan, random);
    }
    if (random_below(random, 2)) {
        kith_text_format(text, "Aims: {at: %s}", path);
    }
    kith_text_add(text, "}, ");
}

static void write_relations(kith_text *text, uint64_t *random, const char *path) {
    kith_text_add(text, "relations: {");
    if (random_below(random, 2)) {
        kith_text_format(text, "Guards: {%s: {radius: %s}}, ", path, ONE_OF(random, "1", "2"));
    }
    if (random_below(random, 3) == 0) {
        kith_text_format(text, "Wields: {%s: {}}", path);
    }
    kith_text_add(text, "}, ");
}

static void write_gem(kith_text *text, const draft *own, size_t index) {
    kith_text_format(text, own->packed ? "pack%zu: {children: {" : "pack%zu: {}, ", index);
    kith_text_format(text, "gem%zu: {components: {Aims: {at: ..}}, formerly: [", index);
    kith_text_format(text, own->packed ? "d%zu_%u/gem%zu" : "d%zu_%u/pack%zu/", index,
                     own->generation, index);
    if (!own->packed) {
        kith_text_format(text, "gem%zu", index);
    }
    kith_text_add(text, own->packed ? "]}}}, " : "]}, ");
}

/* Returns a path that the holder may use. */
static const char *write_children(kith_text *text, const design *plan, size_t index,
                                  uint64_t *random) {
    const draft *own = &plan->drafts[index];
    const char *const names[] = {"a", "b", "c"};
    const size_t first = random_below(random, 3);
    const size_t count = random_below(random, 3);
    kith_text_add(text, "children: {");
    if (index % 3 == 1) {
        write_gem(text, own, index);
    }
    /* An abstract one leaves its last child to others, so that its paths dangle. */
    for (size_t i = 0; i + (own->abstract && index % 2) < count; i++) {
        kith_text_format(text, "%s: {", names[(first + i) % 3]);
        if (random_below(random, 3) == 0 && index > 0 && design_has(plan, 0)) {
            kith_text_format(text, "extends: d0_%u, ", plan->drafts[0].generation);
        }
        const char *path = i ? ONE_OF(random, "..", ".") : "..";
        char sibling[8];
        if (i && random_below(random, 2)) {
            snprintf(sibling, sizeof sibling, "../%s", names[first]);
            path = sibling;
        }
        write_components(text, plan, random, path);
        write_relations(text, random, path);
        kith_text_format(text, "children: {%s}}, ",
                         ONE_OF(random, "", "", "x: {components: {Aims: {at: ../..}}}", "x: {}"));
    }
    kith_text_add(text, "}, ");
    return count ? names[(first + count - 1) % 3] : ".";
}

static void write_definition(kith_text *text, const design *plan, size_t index) {
    const draft *own = &plan->drafts[index];
    uint64_t seeds[PARTS];
    memcpy(seeds, own->seeds, sizeof seeds);
    char stem[32];
    snprintf(stem, sizeof stem, "d%zu_", index);
    kith_text_format(text, "- {id: %s%u, ", stem, own->generation);
    write_formerly(text, stem, own->generation);
    kith_text_add(text, ", extends: [");
    for (size_t i = 0; i < index; i++) {
        if (random_below(&seeds[0], 4) == 0 && design_has(plan, i)) {
            kith_text_format(text, "d%zu_%u, ", i, plan->drafts[i].generation);
        }
    }
    kith_text_add(text, own->abstract ? "], abstract: true, " : "], ");
    const char *path = write_children(text, plan, index, &seeds[1]);
    write_components(text, plan, &seeds[2], path);
    write_modes(text, plan, &seeds[4]);
    write_relations(text, &seeds[3], path);
    if (plan->mistake == (int)index) {
        kith_text_add(text, ONE_OF(&seeds[0], "doc: [", "colour: red", "abstract: maybe"));
    }
    kith_text_add(text, "}\n");
}

const char *design_write(const design *plan, size_t file, kith_text *text) {
    static const char *const paths[FILES] = {"data/0/file.yaml", "data/1/file.yaml",
                                             "mods/more/data/file.yaml", "schemas/all.yaml",
                                             "kith.yaml"};
    if (file == SCHEMA_FILE) {
        write_schemas(text, plan->schema);
    } else if (file == MANIFEST_FILE) {
        kith_text_add(text, plan->modded ? "mods: [mods/more]" : "mods: []");
    } else if (file == 0) {
        kith_text_format(text, "- constants: {base: %u}\n", plan->base);
        kith_text_format(text, "- {record: Gas, id: gas%u, fields: {weight: {$const: base}}, ",
                         plan->gas);
        write_formerly(text, "gas", plan->gas);
        kith_text_add(text, "}\n");
    }
    for (size_t i = 0; i < DEFINITIONS; i++) {
        if (plan->drafts[i].present && plan->drafts[i].file == file) {
            write_definition(text, plan, i);
        }
    }
    if (file == MOD_FILE && design_has(plan, 3)) {
        kith_text_format(text, "- {patch: d3_%u, components: {Health: {max: {$add: 5}}}}\n",
                         plan->drafts[3].generation);
    }
    return paths[file];
}

bool design_has(const design *plan, size_t index) {
    return plan->drafts[index].present && (plan->modded || plan->drafts[index].file != MOD_FILE);
}

design design_start(void) {
    design plan = {.modded = true, .mistake = -1};
    for (unsigned i = 0; i < DEFINITIONS; i++) {
        plan.drafts[i] = (draft){.present = true,
                                 .file = i % (MOD_FILE + 1),
                                 .seeds = {i, i + 10, i + 20, i + 30, i + 40}};
    }
    return plan;
}

void design_edit(design *plan, uint64_t *random) {
    const size_t index = random_below(random, DEFINITIONS);
    draft *own = &plan->drafts[index];
    const size_t choice = random_below(random, 30);
    if (random_below(random, 3) != 0) {
        plan->mistake = -1;
    }
    for (size_t i = 0; i < DEFINITIONS; i++) {
        plan->drafts[i].abstract = plan->drafts[i].abstract && random_below(random, 4) != 0;
    }
    if (choice < 2 || !own->present) {
        own->present = !own->present;
    } else if (choice < 5) {
        plan->schema = random_next(random);
    } else if (choice < 7) {
        plan->mistake = (int)index;
    } else if (choice < 8) {
        own->file = (unsigned)random_below(random, MOD_FILE + 1);
    } else if (choice < 9) {
        own->generation++;
    } else if (choice < 11) {
        own->abstract = true;
    } else if (choice < 14) {
        own->packed = !own->packed;
    } else if (choice < 15) {
        plan->modded = !plan->modded;
    } else if (choice < 16) {
        plan->gas++;
    } else if (choice < 17) {
        plan->base = (unsigned)random_below(random, 100);
    } else {
        own->seeds[random_below(random, PARTS)] = random_next(random);
    }
}
