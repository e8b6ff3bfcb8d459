/*
 * The text of mpstat and sar, in any locale and of any version.
 *
 *     Linux 6.8.0 (node01)    06/29/26    _x86_64_    (2 CPU)
 *
 *     04:20:00 PM  CPU CORE SOCK NODE    %usr   %nice    %sys %iowait  ...   %idle
 *     04:20:02 PM  all                  46,00    0,00    4,25    0,00  ...   49,75
 *     04:20:02 PM    0    0    0    0   92,00    0,00    8,00    0,00  ...    0,00
 *     04:20:02 PM    1    1    0    0    0,00    0,00    0,50    0,00  ...   99,50
 *
 *     Average:     CPU CORE SOCK NODE    %usr   %nice    %sys %iowait  ...   %idle
 *
 * A header has the time at which the next sample starts, and a row the time at which its own ends.
 * mpstat repeats the header for each sample; sar may not. Sections of other figures lie between.
 */
#include "banner.h"
#include "section.h"

static void *fork_section(void *whole)
{
    Section *part = feed_fork(whole);
    part->is_among_cpus = true;
    part->is_first = part->is_after_blank = false;
    part->headers = 0;
    part->assumed_clock = part->header.start.kind;
    return part;
}

static void read_stretch(Input *in, void *state)
{
    Section *section = state;
    Text line;
    if (section->feed.part && input_line(in, &line)) {
        section->starts_with_header = text_has(line, "%");
        input_unread(in);
    }
    read_section(in, section);
}

static bool merge_section(void *state, void *forked)
{
    Section *whole = state, *part = forked;
    if (!part->feed.has_input)
        return true;
    bool is_as_assumed = part->starts_with_header ||
                         (whole->is_among_cpus && whole->header.start.kind == part->assumed_clock);
    if (!is_as_assumed || whole->is_first || !feed_merge(whole, part))
        return false;
    if (part->headers)
        whole->header = part->header;
    whole->is_among_cpus = part->is_among_cpus;
    return true;
}

static void read_cpus(Input *in, Capture *capture, const Header *header)
{
    static const Parting parting = {fork_section, merge_section, feed_free};
    const Layout *layout = &header->layout;
    Section section = {
        .feed = {sizeof section, in, capture, capture_named_track(capture)},
        .wanted = sysstat_fields_wanted(capture),
        .stated_cpus = capture->stream.banner_cpus,
        .is_sar = !layout_has(layout, FIELD_IRQ) ||
                  (layout_has(layout, FIELD_STEAL) &&
                   layout->column[FIELD_STEAL] < layout->column[FIELD_IRQ]),
    };
    section_begin(&section, header);
    section.falls_before = section.feed.track->timeline.falls;
    section.follows_other_host = capture->stream.has_several_hosts;
    section.is_first = capture->stream.is_after_banner;
    capture->stream.is_after_banner = false;
    if (layout->column[FIELD_CPU] == 0)
        read_section(in, &section);
    else
        read_in_parts(in, read_stretch, find_sample_start, &parting, &section);
}

static void read_sysstat(Input *in, void *context)
{
    Text line;
    Header header;
    input_line(in, &line);
    if (!parse_cpu_header(line, &header))
        read_banner(in, context, line);
    /* Where nothing precedes them, the Average lines pass for those of a host by that name. */
    else if (header.is_average || (header.layout.column[FIELD_CPU] == 0 && in->host.n))
        track_end_sample(capture_named_track(context));
    else
        read_cpus(in, context, &header);
}

static bool claims(Text line, const Input *in, void *context)
{
    Header header;
    return split_find(line, '%') ? parse_cpu_header(line, &header) : is_banner(line);
}

const Dialect mpstat_dialect = {
    .name = "mpstat",
    .what = "mpstat -P ALL",
    .form = DIALECT_LINES,
    .claims = claims,
    .read = read_sysstat,
    .prints_times = true,
};

const Dialect sar_dialect = {
    .name = "sar",
    .what = "sar -P ALL",
    .form = DIALECT_LINES,
    .claims = claims,
    .read = read_sysstat,
    .prints_times = true,
};
