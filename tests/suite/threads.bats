# Output, messages and status are the same bytes with any number of threads, wherever parts are cut.
# shellcheck disable=SC2154  # suite.bash sets program, fixture and command
load suite

# Output, then messages, then status: on a pipe, when the output is flushed depends on timing.
outcome() {
    local status=0
    "$@" 2>messages || status=$?
    cat messages
    echo "status $status"
}

in_tiny_parts() { PROFPIPE_PART_BYTES=$1 outcome "${@:2}" -j 8; }

crosses_edges() {
    outcome "${command[@]}" -j 1 - <"$fixture" >expected
    in_tiny_parts 1 "${command[@]}" - <"$fixture" | diff expected -
    in_tiny_parts 150 "${command[@]}" - < <(cat "$fixture") | diff expected -
}

@test "threads: every fixture, in parts of a line and of a few" { each_fixture crosses_edges; }

all_at_once() {
    [ "$program" != profdiff ] || return 0
    local files
    mapfile -t files < <(find "$DATA/$program" -maxdepth 1 -type f | sort)
    outcome "${command[@]}" -j 1 "${files[@]}" >expected
    in_tiny_parts 100 "${command[@]}" "${files[@]}" | diff expected -
}

@test "threads: all of a program's fixtures as operands" { each_program all_at_once; }

# Now and then a line is cut, foreign, coloured, ended by CRLF, or the first one again.
damage() {
    awk 'NR == 1 { first = $0 } NR % 1103 == 0 { print first }
        NR % 401 == 0 { $0 = substr($0, 1, length($0) / 2) } NR % 307 == 0 { print "step " NR }
        NR % 503 == 0 { $0 = "\033[1m" $0 } NR % 101 == 0 { $0 = $0 "\r" } 1'
}

# agrees KIND PROGRAM [OPTION...]
agrees() {
    "$BUILD/bench/$2/generate" "$1" 600000 3 >whole
    damage <whole >damaged
    shift
    for file in whole damaged; do
        outcome "$@" -j 1 <"$file" >expected
        in_tiny_parts 3000 "$@" <"$file" | cmp - expected
        in_tiny_parts 20000 "$@" < <(gzip -1 <"$file") | cmp - expected
        [ "$file" = damaged ] || same "$(tail -n 1 expected)" 'status 0'
    done
}

@test "threads: long tables" {
    agrees csv iohist -s events
    agrees v3-csv rocp-corr
    agrees v1-memcopy-csv rocp-corr
    agrees ncu roofpt
}

@test "threads: long logs" {
    agrees strace iohist
    agrees strace iohist -s events
    agrees v1-text rocp-corr
    agrees v1-json rocp-corr
    agrees mpstat coreact -s samples
    agrees sar coreact -s cpus
    agrees runs tp2json
    agrees log tp2json
    agrees sde roofpt
}

@test "threads: parts of the usual size, from a file, a pipe and compressed" {
    need zstd
    "$BUILD/bench/iohist/generate" csv 9000000 3 >whole
    zstd -q -1 whole -o packed
    outcome iohist -s events -j 1 <whole >expected
    outcome iohist -s events -j 3 <whole | cmp - expected
    outcome iohist -s events -j 3 <packed | cmp - expected
    outcome iohist -s events -j 3 < <(cat whole) | cmp - expected
}

database_agrees() {
    outcome iohist -s events -j 1 "$1" >expected
    in_tiny_parts 20000 iohist -s events "$1" | cmp - expected
}

@test "threads: a database, whole, with gaps in its row ids, with long texts and damaged" {
    need sqlite3
    "$BUILD/bench/iohist/generate" nsys-sql 600000 3 | sqlite3 whole.db >/dev/null
    database_agrees whole.db
    rows=$(wc -l <expected)
    for change in 'DELETE FROM NVTX_EVENTS WHERE rowid = 3000' \
        'UPDATE NVTX_EVENTS SET rowid = 9223372036854775807 WHERE rowid = 3000' \
        'UPDATE NVTX_EVENTS SET rowid = rowid * rowid + 1000000' \
        'UPDATE NVTX_EVENTS SET rowid = -5 WHERE rowid = 3000' \
        'UPDATE NVTX_EVENTS SET textId = NULL, text = hex(zeroblob(1e5)) WHERE rowid = 3000' \
        'ALTER TABLE NVTX_EVENTS ADD _rowid_ DEFAULT 7' \
        'ALTER TABLE NVTX_EVENTS RENAME TO t; CREATE VIEW NVTX_EVENTS AS SELECT * FROM t'; do
        cp whole.db changed.db
        sqlite3 changed.db "$change"
        run ! cmp -s whole.db changed.db
        database_agrees changed.db
        [ "$(wc -l <expected)" -ge $((rows - 1)) ]
    done
    dd if=/dev/zero of=whole.db bs=4096 seek=100 count=1 conv=notrunc status=none
    database_agrees whole.db
    has "$(cat expected)" 'cannot read the database'
}

# threads_started [VARIABLE=VALUE...] COMMAND...
threads_started() {
    ASAN_OPTIONS=detect_leaks=0 strace -f -qq -e trace=clone,clone3 -o trace env "$@" >/dev/null
    grep -c CLONE_THREAD trace || true
}

@test "threads: none for small input, for one CPU, or where a launcher has a task on each CPU" {
    need strace taskset
    ! grep -q __tsan_init "$BUILD/bin/iohist" || skip "the sanitizer starts threads of its own"
    "$BUILD/bench/iohist/generate" csv 5000000 3 >long
    same "$(threads_started iohist -j 4 "$DATA/iohist/ops.csv" "$DATA/iohist/strace.txt")" 0
    same "$(threads_started iohist -j 1 long)" 0
    same "$(threads_started taskset -c "$(taskset -pc $$ | grep -o '[0-9]*$')" iohist long)" 0
    same "$(threads_started SLURM_STEP_TASKS_PER_NODE='2(x8)' SLURM_CPUS_ON_NODE=2 iohist long)" 0
    same "$(threads_started OMPI_COMM_WORLD_LOCAL_SIZE=4096 iohist long)" 0
    [ "$(threads_started OMPI_COMM_WORLD_LOCAL_SIZE=4096 iohist -j 2 long)" -gt 0 ]
}

@test "threads: each takes less than 8 MB, also where parts have parts" {
    ! is_sanitized && ! is_emulated || skip "a sanitizer or emulator takes memory of its own"
    "$BUILD/bench/iohist/generate" csv 20000000 3 >long
    for rank in $(seq 12); do
        cp long "$rank.csv"
    done
    read -r _ kilobytes < <("$BUILD/bench/measure" 1 sh 'iohist -j 8 ./*.csv')
    [ "$kilobytes" -lt 64000 ]
}

@test "threads: much foreign text, around a report and before one with a prefix" {
    awk 'BEGIN { for (i = 1; i < 6000; i++) print i % 2500 ? "step: " i : "{\"a\": no}" }' >foreign
    { cat foreign "$DATA/coreact/sadf-p.txt" foreign && sed 's/^/3: /' "$DATA/coreact/mpstat.txt"; } >log
    outcome coreact -j 1 log >expected
    in_tiny_parts 500 coreact log | diff expected -
    has "$(cat expected)" 'status 0'
}
