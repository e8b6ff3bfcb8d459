# A SQLite database is data, whatever state it is in and whatever its views say.
load suite

setup() {
    need sqlite3
    cd "$BATS_TEST_TMPDIR" && mkdir data temp
    export TMPDIR=$PWD/temp
}

COLUMNS_OF_COPIES='start, end, deviceId, streamId, globalPid, bytes, copyKind, srcKind, dstKind'
ONE_COPY='1, 2, 0, 7, 0, 4096, 1, 0, 2'

add_copies() {
    echo "CREATE TABLE IF NOT EXISTS StringIds(id, value);
        CREATE TABLE IF NOT EXISTS CUPTI_ACTIVITY_KIND_MEMCPY($COLUMNS_OF_COPIES);
        INSERT INTO CUPTI_ACTIVITY_KIND_MEMCPY SELECT $ONE_COPY FROM generate_series(1, $1);"
}

count() { iohist -q -H -s summary -f count "$@"; }

@test "by an odd name, on stdin, through a pipe and compressed, leaving nothing behind" {
    add_copies 100 | sqlite3 'data/a?b=%41#.db'
    same "$(count data/*)" 100
    same "$(count <data/a*)" 100
    same "$(gzip <data/a* | count)" 100
    same "$(count <(cat data/*))" 100
    same "$(find data temp -mindepth 1 | wc -l)" 1
}

@test "a live WAL database is read with its log, and left as it was" {
    { echo 'PRAGMA journal_mode = WAL;' && add_copies 10 && echo 'PRAGMA wal_checkpoint;' &&
        add_copies 5 && echo '.shell cp live.db live.db-wal data'; } | sqlite3 live.db
    before=$(cksum data/*)
    same "$(count data/live.db)" 15
    same "$(count <data/live.db)" 15
    same "$(cksum data/*)" "$before"
    same "$(count live.db)" 15
    same "$(echo live.db* temp/*)" 'live.db temp/*'
}

@test "a cut or damaged database is an error" {
    add_copies 5000 | sqlite3 whole.db
    head -c 30000 whole.db >cut.db
    fails_with 1 'cut.db: cannot read the database' iohist cut.db
    head -c -1 whole.db | fails_with 1 'it is cut' iohist
    fails_with 1 'several databases' iohist <(cat whole.db whole.db)
    fails_with 1 'cannot follow other input' iohist <(cat "$DATA/iohist/strace.txt" whole.db)
    dd if=/dev/zero of=whole.db bs=4096 seek=9 count=1 conv=notrunc status=none
    fails_with 1 'whole.db: cannot read the database' iohist whole.db
}

@test "no room for a piped database is an error that names TMPDIR" {
    add_copies 5000 | sqlite3 whole.db
    fails_with 1 TMPDIR env TMPDIR=absent iohist <(cat whole.db)
    fails_with 1 TMPDIR bash -c "trap '' XFSZ && ulimit -f 16 && exec iohist" < <(cat whole.db)
    same "$(ls -A temp)" ''
}

with_view() {
    rm -f view.db
    sqlite3 view.db "CREATE TABLE StringIds(id, value);
        CREATE TABLE n AS SELECT value FROM generate_series(1, 1000);
        CREATE VIEW CUPTI_ACTIVITY_KIND_MEMCPY($COLUMNS_OF_COPIES) AS $1"
}

@test "a view cannot run for ever, or call anything" {
    with_view "SELECT $ONE_COPY FROM n"
    same "$(count view.db)" 1000
    with_view "SELECT $ONE_COPY FROM n a, n b, n c, n d, n e WHERE a.value + e.value < 0"
    fails_with 1 'runs for too long' timeout 120 iohist view.db
    with_view "WITH RECURSIVE r(x) AS (SELECT 1 UNION ALL SELECT x FROM r) SELECT $ONE_COPY FROM r"
    fails_with 1 view.db timeout 120 iohist view.db
    with_view "SELECT $ONE_COPY FROM n WHERE (SELECT profpipe_each(1)) IS NULL"
    fails_with 1 'no such function' iohist view.db
    sqlite3 view.db 'CREATE TABLE NVTX_EVENTS(start)'
    fails_with 1 'not authorized' iohist view.db
    with_view "SELECT $ONE_COPY FROM n WHERE load_extension('./absent')"
    fails_with 1 view.db iohist view.db
}
