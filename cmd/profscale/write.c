#include "write.h"

#include "common/compare/keyed_table.h"

typedef struct {
    Study study;
    const TableStyle *style;
    TableOut *out;
    Map tags;    /* the columns that pass through */
    Text *cells; /* by point, then tag; empty where the point's runs disagree */
} Writer;

static void find_tags(Writer *writer, const Scaling *scaling)
{
    const Runs *runs = scaling->runs;
    for (size_t i = 0; i < runs->list.count; i++) {
        Text facts = runs->list.items[i].facts;
        for (Fact fact; next_fact(&facts, &fact);)
            if (fact.role & (IS_TAG | IS_VERSION) ||
                map_find(&scaling->points.splits, fact.name) != MAP_NONE)
                map_intern(&writer->tags, fact.name);
    }
    size_t count = map_count(&writer->tags);
    writer->cells = ecalloc(scaling->points.list.count * count + 1, sizeof(Text));
    for (size_t i = 0; i < runs->list.count; i++)
        for (uint32_t tag = 0; tag < count; tag++) {
            const Run *run = &runs->list.items[i];
            Text cell = fact_cell(run->facts, map_key(&writer->tags, tag));
            Text *shared = &writer->cells[run->x * count + tag];
            *shared = !shared->p || text_equal(*shared, cell) ? cell : TEXT("");
        }
}

static Cell *fill_figures(Cell *cell, const Figures *figures, double all_lost_s)
{
    const Estimate *time = &figures->time;
    *cell++ = time->median;
    *cell++ = cell_double(figures->speedup);
    *cell++ = cell_double(figures->efficiency);
    *cell++ = cell_double(figures->lost_s);
    *cell++ = cell_double(all_lost_s > 0 ? 100 * figures->lost_s / all_lost_s : NAN);
    *cell++ = cell_u64(time->runs);
    *cell++ = cell_double(figures->min_s);
    *cell++ = cell_double(figures->max_s);
    *cell++ = cell_double(time->spread_pct);
    *cell++ = cell_if(is_bounded(time), cell_double(time->most));
    return cell;
}

/* A row for each of the study's rank counts. */
static void write_curve(const Writer *writer, Text name, const Figures *figures, Cell *cells)
{
    const Study *study = &writer->study;
    const Scaling *scaling = study->scaling;
    Text over = count_name(scaling->points.over);
    size_t tags = map_count(&writer->tags);
    for (uint32_t point = study->first; point < study->end; point++) {
        cells[0] = cell_text(name);
        cells[1] = cell_u64(scaling->points.list.items[point].ranks);
        Cell *cell = fill_figures(cells + 2, figures++, scaling->totals[point].lost_s);
        *cell++ = cell_if(!style_is_for_people(writer->style) || !text_is_nocase(over, "ranks"),
                          cell_text(over));
        for (size_t tag = 0; tag < tags; tag++)
            *cell++ = label_cell(writer->cells[point * tags + tag]);
        table_write(writer->out, cells);
    }
}

/* The first curve is the total's. */
static void write_curves(void *state, uint64_t first, uint64_t end)
{
    const Writer *writer = state;
    const Study *study = &writer->study;
    Cell *cells = ecalloc(profscale_scaling.count + map_count(&writer->tags), sizeof *cells);
    Figures *figures = ecalloc(study->end - study->first, sizeof *figures);
    Samples samples = {0};
    Buffer name = {0};
    if (first == 0)
        write_curve(writer, TEXT("total"), study->scaling->totals + study->first, cells);
    for (uint64_t curve = first ? first : 1; curve < end; curve++) {
        uint32_t key = (uint32_t)study->keys.items[curve - 1].value;
        figures_of(study, key, &samples, figures);
        write_curve(writer, name_of(study->scaling->runs, key, &name), figures, cells);
    }
    free(cells);
    free(figures);
    samples_free(&samples);
    vec_free(&name);
}

void write_scaling(const Scaling *scaling, const TableStyle *style)
{
    Writer writer = {{scaling}, style};
    find_tags(&writer, scaling);
    Table table = profscale_scaling;
    Column *columns = ecalloc(table.count + map_count(&writer.tags), sizeof *columns);
    Arena names = {0};
    memcpy(columns, table.columns, table.count * sizeof *columns);
    for (uint32_t tag = 0; tag < map_count(&writer.tags); tag++)
        columns[table.count++] = (Column){
            borrowed_name(map_key(&writer.tags, tag).p, &profscale_scaling, &names), COLUMN_EXACT};
    table.columns = columns;

    writer.out = table_out_open(&table, style);
    for (uint64_t top = scaling->settings->top; next_study(&writer.study);) {
        uint64_t keys = top && top < writer.study.keys.count ? top : writer.study.keys.count;
        work_in_parts(1 + keys, keys_per_part(scaling->runs), write_curves, NULL, &writer);
    }
    table_out_close(writer.out);
    free(columns);
    arena_free(&names);
    map_free(&writer.tags);
    free(writer.cells);
}
