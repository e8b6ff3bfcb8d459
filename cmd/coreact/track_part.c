#include "track_part.h"

void track_fork(TrackPart *part, const Track *whole)
{
    *part = (TrackPart){
        .recorder = {.settings = whole->recorder->settings},
        .host = {.topology = whole->host->topology},
        .track = {&part->recorder, &part->host, .promised_cpus = whole->promised_cpus,
                  .journal = &part->journal},
        .journal = {.weight = whole->was_wanted ? whole->timeline.weight : 0},
        .assumed_promise = whole->promised_cpus,
    };
}

/* Gives each sample its times. A clock that falls is for the reader to judge. */
static bool replay_clock(Timeline *timeline, Journal *journal, const Settings *settings)
{
    uint64_t falls = timeline->falls;
    Timing assumed = journal->weight > 0 ? SAMPLE_WANTED : SAMPLE_UNWANTED;
    for (size_t i = 0; i < journal->moments.count; i++) {
        Moment *at = &journal->moments.items[i];
        if (at->is_mark) {
            timeline_mark(timeline, &at->stamp);
            continue;
        }
        if (timeline_needs_next(timeline, &at->stamp))
            return false;
        Timing timing = timeline_advance(timeline, &at->stamp, settings, &at->sample);
        if (at->sample.count && (timing != assumed || at->sample.weight != journal->weight))
            return false;
    }
    return timeline->falls == falls;
}

static bool can_follow(const Track *whole, const TrackPart *part)
{
    const Journal *journal = &part->journal;
    if (whole->previous_is_held || whole->is_spoilt || !whole->novelty.now.samples ||
        whole->novelty.is_repeat || whole->promised_cpus != part->assumed_promise)
        return false;
    return journal->opening == OPENS_WITH_END ||
           (journal->opening == OPENS_WITH_ROW && !track_has_stamp(whole, &journal->first_stamp) &&
            journal->first_stamp.number >= whole->stamp.number);
}

/* A copy of the whole's open sample is counted with the part's, so that the merge can still fail.
 */
static bool end_open_sample(const Track *whole, Track *copy)
{
    if (!whole->is_open)
        return true;
    copy->is_open = true;
    copy->is_unordered = whole->is_unordered;
    copy->stamp = whole->stamp;
    vec_append(&copy->rows, &whole->rows);
    track_end_sample(copy);
    return copy->previous_rows.count == whole->rows.count;
}

static void swap_rows(CpuRows *a, CpuRows *b)
{
    CpuRows spare = *a;
    *a = *b;
    *b = spare;
}

static void count_samples(Track *whole, Track *track)
{
    const Journal *journal = track->journal;
    bool has_sample = false;
    for (size_t i = 0, rows = 0; i < journal->moments.count; i++) {
        Moment *moment = &journal->moments.items[i];
        if (journal->rows.count)
            moment->sample.rows = journal->rows.items + rows;
        rows += moment->sample.count;
        has_sample |= !moment->is_mark;
        whole->novelty.now.samples += moment->has_rows;
        if (moment->sample.count)
            whole->was_wanted = journal->weight > 0;
        if (moment->sample.count && journal->weight > 0)
            recorder_count(whole->recorder, whole->host, moment->sample, &moment->totals);
    }
    if (has_sample)
        swap_rows(&whole->previous_rows, &track->previous_rows);
}

static void take_open_sample(Track *whole, Track *track)
{
    swap_rows(&whole->rows, &track->rows);
    whole->stamp = track->stamp;
    whole->last_line = track->last_line;
    whole->is_open = track->is_open;
    whole->is_unordered = track->is_unordered;
    whole->promised_cpus = track->promised_cpus;
    whole->may_be_cut = track->may_be_cut;
}

static void free_track(Track *track)
{
    track_free_rows(track);
    vec_free(&track->journal->moments);
    vec_free(&track->journal->rows);
}

bool track_merge(Track *whole, TrackPart *part)
{
    const Settings *settings = part->recorder.settings;
    Timeline timeline = whole->timeline;
    Journal journal = {.weight = part->journal.weight};
    Track between = {whole->recorder, &part->host, .journal = &journal};
    bool fits = can_follow(whole, part) && !part->track.is_spoilt && part->recorder.rows &&
                end_open_sample(whole, &between) && replay_clock(&timeline, &journal, settings) &&
                replay_clock(&timeline, &part->journal, settings) &&
                host_merge_rows(whole->host, &part->host);
    if (fits) {
        whole->timeline = timeline;
        whole->recorder->rows += part->recorder.rows;
        count_samples(whole, &between);
        count_samples(whole, &part->track);
        take_open_sample(whole, &part->track);
    }
    free_track(&between);
    return fits;
}

void track_part_free(TrackPart *part)
{
    free_track(&part->track);
    host_free(&part->host);
}
