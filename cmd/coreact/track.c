#include "track.h"

/* Where a sample is found to be over depends on how the input is cut, but its last row does not. */
static Place place_of_sample(const Track *track)
{
    return input_place_of(track->recorder->in, track->last_line);
}

static Sample chosen_sample(Track *track)
{
    const CpuSet *chosen = &track->recorder->settings->chosen;
    const CpuRows *rows = &track->previous_rows;
    if (chosen->count) {
        track->chosen_rows.count = 0;
        for (size_t i = 0; i < rows->count; i++)
            if (cpuset_has(chosen, rows->items[i].of[FIELD_CPU]))
                *vec_push(&track->chosen_rows) = rows->items[i];
        rows = &track->chosen_rows;
    }
    return (Sample){rows->items, rows->count};
}

static void keep_for_merge(Track *track)
{
    Moment moment = {track->previous_stamp, chosen_sample(track),
                     .has_rows = track->previous_rows.count};
    moment.sample.weight = track->journal->weight;
    if (moment.sample.count && moment.sample.weight > 0)
        moment.totals = host_add_rows(track->host, &moment.sample, track->recorder->settings);
    if (track->recorder->settings->wants_rows)
        vec_append(&track->journal->rows, &((CpuRows){moment.sample.rows, moment.sample.count}));
    moment.sample.rows = NULL;
    *vec_push(&track->journal->moments) = moment;
}

static void pass_on_previous(Track *track)
{
    const Recorder *recorder = track->recorder;
    const Stamp *stamp = &track->previous_stamp;
    track->previous_is_held = false;
    if (track->previous_rows.count)
        novelty_add_sample(&track->novelty, recorder->in, stamp, &track->previous_rows);
    if (track->novelty.is_repeat)
        return;
    Sample sample = chosen_sample(track);
    Timing timing = timeline_advance(&track->timeline, stamp, recorder->settings, &sample);
    if (sample.count)
        track->was_wanted = timing == SAMPLE_WANTED;
    if (timing == SAMPLE_WANTED) {
        SampleTotals totals = host_add_rows(track->host, &sample, recorder->settings);
        recorder_count(track->recorder, track->host, sample, &totals);
    } else if (timing == SAMPLE_LACKS_CLOCK && !track->lacks_clock) {
        say_error_at(place_of_sample(track), "--skip and --duration need times, which this capture "
                                             "lacks; give the length of a sample with --interval");
        track->lacks_clock = true;
    }
}

static int32_t repeated_cpu(const CpuRows *rows)
{
    CpuSet seen = {0};
    for (size_t i = 0; i < rows->count; i++)
        if (!cpuset_add(&seen, rows->items[i].of[FIELD_CPU]))
            return rows->items[i].of[FIELD_CPU];
    return UNKNOWN;
}

static void note_opening(Track *track, const Stamp *of_row)
{
    Journal *journal = track->journal;
    if (!journal || journal->opening)
        return;
    journal->opening = track->is_spoilt ? OPENS_WITH_DAMAGE
                       : of_row         ? OPENS_WITH_ROW
                                        : OPENS_WITH_END;
    journal->first_stamp = of_row ? *of_row : (Stamp){0};
}

void track_end_sample(Track *track)
{
    note_opening(track, NULL);
    if (!track->is_open)
        return;
    track->is_open = false;
    int32_t repeated = track->is_unordered ? repeated_cpu(&track->rows) : UNKNOWN;
    if (repeated != UNKNOWN)
        say_error_at(place_of_sample(track),
                     "CPU %d is twice in the sample that ends here, which is left out; "
                     "give each capture a file of its own",
                     repeated);

    /* A sample that is left out still takes its time. */
    CpuRows rows = track->rows;
    if (track->is_spoilt || repeated != UNKNOWN)
        rows.count = 0;
    track->is_spoilt = track->is_unordered = false;
    track->rows = track->previous_rows;
    track->previous_rows = rows;
    track->previous_stamp = track->stamp;
    if (track->journal)
        keep_for_merge(track);
    else if (timeline_needs_next(&track->timeline, &track->stamp))
        track->previous_is_held = true;
    else
        pass_on_previous(track);
}

static void start_sample(Track *track, const Stamp *stamp)
{
    note_opening(track, stamp);
    track_end_sample(track);
    if (track->previous_is_held) {
        timeline_infer_start(&track->timeline, &track->previous_stamp, stamp);
        pass_on_previous(track);
    }
    track->stamp = *stamp;
    track->rows.count = 0;
    track->is_open = true;
}

/* Old sysstat prints zeros for an offline CPU, which would otherwise be fully busy. */
static bool is_offline(const CpuRow *row)
{
    if (row->of[FIELD_IDLE] != 0 || row->of[FIELD_BUSY] != UNKNOWN)
        return false;
    for (Field field = FIELD_IOWAIT; field < FIELD_COUNT; field++)
        if (row->of[field] > 0)
            return false;
    return row->of[FIELD_USER] == 0;
}

void track_add(Track *track, const Stamp *stamp, const CpuRow *row)
{
    int32_t cpu = row->of[FIELD_CPU];
    CpuRows *rows = &track->rows;
    if (cpu == UNKNOWN) {
        track_end_sample(track);
        return;
    }
    if (!track_has_stamp(track, stamp) || rows->count > CPU_MAX ||
        (rows->count && rows->items[0].of[FIELD_CPU] == cpu))
        start_sample(track, stamp);
    track->recorder->rows++;
    track->last_line = track->recorder->in->line_number;
    track->may_be_cut = true;
    if (is_offline(row)) {
        track->promised_cpus = 0;
        return;
    }
    track->is_unordered |= rows->count && rows->items[rows->count - 1].of[FIELD_CPU] >= cpu;
    *vec_push(rows) = *row;
}

void track_end_if_whole(Track *track)
{
    if (track->rows.count == track->promised_cpus && !track->is_unordered)
        track_end_sample(track);
}

void track_add_damaged(Track *track, const Stamp *stamp)
{
    if (!track_has_stamp(track, stamp))
        start_sample(track, stamp);
    track->is_spoilt = true;
}

void track_mark(Track *track, const Stamp *start)
{
    track_end_sample(track);
    if (track->previous_is_held)
        pass_on_previous(track);
    if (track->journal)
        *vec_push(&track->journal->moments) = (Moment){*start, .is_mark = true};
    else if (!track->novelty.is_repeat)
        timeline_mark(&track->timeline, start);
}

/* How many rows the open sample would have if it went on as the one before did. */
static size_t expected_rows(const Track *track)
{
    const CpuRows *rows = &track->rows, *previous = &track->previous_rows;
    if (previous->count == 0)
        return track->promised_cpus;
    for (size_t i = 0; i < rows->count && i < previous->count; i++)
        if (rows->items[i].of[FIELD_CPU] != previous->items[i].of[FIELD_CPU])
            return rows->count;
    return previous->count;
}

void track_stop(Track *track)
{
    if (track->is_open && !track->is_spoilt && track->may_be_cut &&
        track->rows.count < expected_rows(track)) {
        input_error(track->recorder->in,
                    "the capture is cut: its last sample has %zu of %zu CPUs and is left out",
                    track->rows.count, expected_rows(track));
        track->is_spoilt = true;
    }
    track_end_sample(track);
    if (track->previous_is_held)
        pass_on_previous(track);
    track->previous_rows.count = track->promised_cpus = 0;
    track->is_spoilt = track->timeline.is_under_way = false;
    novelty_end_capture(&track->novelty, track->recorder->in);
}

void track_break(Track *track)
{
    if (track->is_open && track->may_be_cut)
        track->is_spoilt |= expected_rows(track) == 0 || track->rows.count < expected_rows(track);
    track_stop(track);
}

void track_free_rows(Track *track)
{
    vec_free(&track->rows);
    vec_free(&track->previous_rows);
    vec_free(&track->chosen_rows);
}

void track_close(Track *track)
{
    track_stop(track);
    track_free_rows(track);
    timeline_end_stream(&track->timeline);
    *track = (Track){track->recorder, track->host, track->timeline, track->novelty};
}
