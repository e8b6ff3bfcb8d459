# A long input is read by several threads, and must give what one CPU gives.
load suite

setup() {
    need taskset
    [ "$(nproc)" -gt 1 ] || skip "there is only one CPU"
    cd "$BATS_TEST_TMPDIR" || return
}

on_one_cpu() { taskset -c "$(taskset -pc $$ | grep -o '[0-9]*$')" "$@"; }

# Output, then messages, then status: on a pipe, when the output is flushed depends on timing.
outcome() {
    local status=0
    "$@" 2>messages || status=$?
    cat messages
    echo "status $status"
}

# Now and then a line is cut, foreign, coloured or ended by CRLF.
damage() {
    awk 'NR % 9001 == 0 { $0 = substr($0, 1, length($0) / 2) } NR % 7001 == 0 { print "step " NR }
        NR % 20011 == 0 { $0 = "\033[1m" $0 } NR % 101 == 0 { $0 = $0 "\r" } 1'
}

# agrees KIND PROGRAM [OPTION...]
agrees() {
    "$BUILD/bench/$2/generate" "$1" 8000000 3 >whole
    damage <whole >damaged
    shift
    for file in whole damaged; do
        outcome on_one_cpu "$@" <"$file" >expected
        outcome "$@" <"$file" | cmp - expected
        outcome "$@" < <(cat "$file") | cmp - expected
        [ "$file" = damaged ] || same "$(tail -n 1 expected)" 'status 0'
    done
}

@test "threads: tables" {
    agrees csv iohist -s events
    agrees v3-csv rocp-corr
    agrees v1-memcopy-csv rocp-corr
    agrees ncu roofpt
}

@test "threads: lines that readers digest" {
    agrees strace iohist
    agrees strace iohist -s events
    agrees v1-text rocp-corr
    agrees mpstat coreact -s samples
    agrees sar coreact -s cpus
    agrees runs tp2json
}

@test "threads: text that is passed over" {
    agrees log tp2json
    agrees sde roofpt
}

database_agrees() {
    outcome on_one_cpu iohist -s events "$1" >expected
    outcome iohist -s events "$1" | cmp - expected
}

@test "threads: a database, whole, with gaps in its row ids, with long texts and damaged" {
    need sqlite3
    "$BUILD/bench/iohist/generate" nsys-sql 6000000 3 | sqlite3 whole.db >/dev/null
    database_agrees whole.db
    rows=$(wc -l <expected)
    for change in 'DELETE FROM NVTX_EVENTS WHERE rowid = 30000' \
        'UPDATE NVTX_EVENTS SET rowid = 9223372036854775807 WHERE rowid = 30000' \
        'UPDATE NVTX_EVENTS SET rowid = -5 WHERE rowid = 30000' \
        'UPDATE NVTX_EVENTS SET textId = NULL, text = hex(zeroblob(1e6)) WHERE rowid = 30000' \
        'ALTER TABLE NVTX_EVENTS ADD _rowid_ DEFAULT 7' \
        'ALTER TABLE NVTX_EVENTS RENAME TO t; CREATE VIEW NVTX_EVENTS AS SELECT * FROM t'; do
        cp whole.db changed.db
        sqlite3 changed.db "$change"
        database_agrees changed.db
        [ "$(wc -l <expected)" -ge $((rows - 1)) ]
    done
    dd if=/dev/zero of=whole.db bs=4096 seek=1000 count=1 conv=notrunc status=none
    database_agrees whole.db
    has "$(cat expected)" 'cannot read the database'
}
