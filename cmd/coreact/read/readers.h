/* The dialects, each in a file of its own. Their context is a Capture. */
#ifndef COREACT_READERS_H
#define COREACT_READERS_H

#include "common/base/split.h"
#include "common/read/dialect.h"
#include "feed.h"
#include "fields.h"

extern const Dialect mpstat_dialect, sar_dialect, sysstat_json_dialect, sadf_d_dialect,
    sadf_p_dialect, perfspect_raw_dialect, perfspect_json_dialect, perfspect_txt_dialect,
    perfspect_html_dialect, perfspect_xlsx_dialect, turbostat_dialect, procstat_dialect,
    samples_dialect, lscpu_dialect, sa_file_dialect, turbostat_summary_dialect;

#define DAMAGED_ROW "this row is cut or damaged, so its sample is left out"
#define EMPTY_PERFSPECT_TABLE                                              \
    "PerfSpect left its table of CPUs empty, as it does in some locales; " \
    "read the HOST_telem.raw beside this file, which may hold the samples"

/* A quick test that spares most foreign lines from being split. */
static inline bool mentions_cpu(Text line)
{
    return split_find_text(line, "CPU") || split_find_text(line, "cpu") ||
           split_find_text(line, "Cpu");
}

static inline bool is_perfspect_cpu_table(Text title)
{
    return text_is(title, "CPU Utilization Telemetry") || text_is(title, "CPU Utilization");
}

static inline bool is_perfspect_summary(Text title)
{
    return text_is(title, "System Summary") || text_is(title, "Brief System Summary");
}

/* Those of sysstat's shares of time that the chosen table needs, with the CPU and its location. */
static inline FieldSet sysstat_fields_wanted(const Capture *capture)
{
    Field last = capture->recorder.settings->wants_breakdown ? FIELD_SOFT : FIELD_IDLE;
    return LOCATION_FIELDS | FIELD_RANGE(FIELD_IOWAIT, last);
}

/* As layout_read, for one of sysstat's rows. */
static inline bool read_sysstat_row(const Layout *layout, FieldSet wanted, const Text *cells,
                                    CpuRow *row, const Input *in)
{
    row_clear(row);

    /* If a CPU was never idle, it takes the other shares to tell busy from offline. */
    return layout_read(layout, wanted, cells, row, in) &&
           (row->of[FIELD_IDLE] != 0 || layout_read(layout, ~wanted, cells, row, in));
}

/* A last line with no newline is cut if its last number has fewer decimals than the one before. */
static inline bool ends_in_cut_number(const Input *in, const Text *cells, size_t count)
{
    return in->unterminated &&
           (count < 2 || decimals_of(cells[count - 1]) < decimals_of(cells[count - 2]));
}

#endif
