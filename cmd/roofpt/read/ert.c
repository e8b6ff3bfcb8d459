/*
 * The Empirical Roofline Toolkit's roofline.json. The vendor's figures under "spec" are not used.
 *
 *     {"empirical": {"gbytes": {"data": [["L1", 5200.5], ["DRAM", 180.25]]},
 *                    "gflops": {"data": [["FP64 GFLOPs", 2100.75]]}},
 *      "spec": ...}
 */
#include "in_parts.h"

typedef struct {
    Json json;
    Study *study;
} Parser;

static void read_pair(Parser *parser, bool is_peak)
{
    Json *json = &parser->json;
    uint32_t label_id = 0;
    double value = 0;
    size_t items = 0;
    for (json_array(json); json_item(json); items++) {
        if (items == 0)
            label_id = study_word(parser->study, json_text(json));
        else if (items == 1)
            json_double(json, &value);
        else
            json_skip(json);
    }
    if (items < 2)
        json_error(json, "expected a ceiling's name and value");
    if (json->failed)
        return;
    Text label = map_key(&parser->study->sources, label_id);
    Quantity quantity = is_peak ? precision_in(label) : level_named(label);
    /* ERT numbers as many plateaus as it sees. */
    if (quantity == NO_QUANTITY)
        input_note(json->in, "the ceiling '%.*s' is at no level that is counted, and is left out",
                   TEXT_ARG(label));
    else
        study_add_roof(parser->study, study_roof(parser->study, json->in, quantity, label, value));
}

/* Passes over an object's members as far as the next of this name. */
static bool find_key(Json *json, const char *name)
{
    Text key;
    while (json_key(json, &key)) {
        if (text_is(key, name))
            return true;
        json_skip(json);
    }
    return false;
}

static void read_empirical(Parser *parser)
{
    Json *json = &parser->json;
    Text key;
    for (json_object(json); json_key(json, &key);) {
        bool is_peak = text_is(key, "gflops");
        if (!is_peak && !text_is(key, "gbytes")) {
            json_skip(json);
            continue;
        }
        for (json_object(json); find_key(json, "data");)
            for (json_array(json); json_item(json);)
                read_pair(parser, is_peak);
    }
}

static void read_document(Input *in, Readers *readers)
{
    Parser parser = {json_open(in), &readers->study};
    for (json_object(&parser.json); find_key(&parser.json, "empirical");)
        read_empirical(&parser);
    json_close(&parser.json);
}

static bool claims_ert(Text start, const Input *in, void *context)
{
    return json_has_key(start, "empirical");
}

static void read_ert(Input *in, void *readers)
{
    read_reports(in, readers, &(Reports){&ert_dialect, opens_object, read_document});
}

const Dialect ert_dialect = {.name = "ert",
                             .what = "ceilings: ERT's roofline.json",
                             .form = DIALECT_JSON,
                             .claims = claims_ert,
                             .read = read_ert};
