# With parts of a few lines and many threads, every dialect gives what one thread gives.
load ../helpers
load iohist

outcome() {
    iohist "$@" 2>messages || echo "status $?"
    cat messages
}

# agrees FILE OPTIONS...: for each string of options.
agrees() {
    local options
    for options in "${@:2}"; do
        # shellcheck disable=SC2086  # several options, and perhaps files
        same "$(PROFPIPE_PART_BYTES=${PART_BYTES:-300} outcome -j 4 $options $1)" "$(outcome -j 1 $options $1)"
    done
}

generate() {
    "$BUILD/bench/iohist/generate" "$1" "${2:-12000}" "${SEED:-1}"
}

# Now and then a line is cut, lost or repeated, or a foreign one comes between.
damage() {
    awk -v seed="${SEED:-1}" 'BEGIN { srand(seed) } NR > 6 { r = rand()
        if (r < 0.01) $0 = substr($0, 1, length($0) / 2); else if (r < 0.02) next
        else if (r < 0.03) print; else if (r < 0.04) print "step " NR } 1'
}

@test "parts: every dialect, damaged" {
    local kind
    for kind in strace csv nsys-json nsys-csv nvprof fio-iolog fio-log blkparse biosnoop dxt darshan merge; do
        generate $kind | damage >"${kind}_clat.1.log"
        agrees "${kind}_clat.1.log" '-o text' '-s summary --by file,host' '-s rates'
    done
    for kind in strace blkparse darshan; do
        agrees "${kind}_clat.1.log" '-s time' '-s events' '-s summary --by pid' '-s findings'
    done
    generate ls | damage >listing
    agrees listing '-c 5 -s sizes'
}

@test "parts: operands, and the groups and findings of all of them" {
    local kind
    for kind in darshan strace csv fio-log blkparse dxt find; do
        generate $kind >"trace.$kind"
    done
    agrees 'trace.*' '-s bins' '-s summary --by dir,pid' '-s time --by file' '-s findings' '-s rates --by source'
    agrees 'trace.dxt trace.darshan' '-s bins'
}

@test "parts: strace across midnight, and with the program's output in it" {
    awk 'BEGIN { for (i = 0; i < 300; i++) { s = (86300 + i) % 86400
        printf "%d %02d:%02d:%02d.000000 %s\n", 7 + i % 5, s / 3600, s / 60 % 60, s % 60,
            int(i / 5) % 2 ? "<... write resumed>) = " i " <5.000000>" : "write(3, \"x\", 999 <unfinished ...>" } }' >night
    agrees night '-s rates --interval 7' '-o text'
    same "$(rows rates time_s --interval 100 night)" "$(lines 0 100 200)"
    PART_BYTES=64 agrees "$FIXTURES/strace-stderr.txt" '-s sizes' '-s time' '-s events'
}

@test "parts: the descriptors of a real strace's threads and children" {
    need strace
    local script='for i in 1 2 3; do cat "$0" | cat >copy$i & done; wait; exec 5<"$0"; read -r a <&5; ls -l'
    strace -f -tt -T -o file sh -c "$script" "$FIXTURES/dxt.txt" >/dev/null || skip 'strace may not trace here'
    strace -f -y sh -c "$script" "$FIXTURES/dxt.txt" >mixed 2>&1
    PART_BYTES=700 agrees file '-s events' '-s summary --by file' '-s time --by file,pid'
    PART_BYTES=700 agrees mixed '-s events' '-s time --by file,pid'
}

@test "parts: busy time, where a long call covers many that earlier parts have read" {
    awk 'BEGIN { print "bytes,start_ns,dur_ns"; for (i = 0; i < 9000; i++) print "1," 10 * i ",3"
        print "1,5,20000" }' >calls.csv
    same "$(PROFPIPE_PART_BYTES=4000 rows summary busy_ns -j 4 calls.csv)" $((3 + 20000 + 6999 * 3))
}

@test "parts: lists with directories and totals" {
    awk 'BEGIN { for (i = 1; i < 1500; i++) { print i % 7 "\td/" (i > 1200 ? int(i / 20) "/" : "") i; n += i % 7
        if (i > 1200 && i % 20 == 19) print "4096\td/" int(i / 20) } print n + 4096 "\td"; print n "\ttotal" }' >usage
    agrees usage '-s summary' '-s summary --by dir'
    same "$(totals usage)" '||1499|4495'
}

@test "parts: a database in which KvikIO's domain is another process's own" {
    need sqlite3
    generate nsys-sql 30000 | sqlite3 report.db >/dev/null
    PART_BYTES=2000 agrees report.db '-s summary' '-s time'
    sqlite3 report.db "UPDATE NVTX_EVENTS SET eventType = 75, text = 'own', textId = NULL WHERE rowid = 300"
    PART_BYTES=2000 agrees report.db '-s summary' '-s events'
}

@test "parts: durations that are rounded, and sums that pass 64 bits" {
    awk 'BEGIN { print "bytes,dur_ns"; for (i = 0; i < 70000; i++) print 1 "," 1000000 + i * 7919 % 70000 }' >calls.csv
    PART_BYTES=50000 agrees calls.csv '-s time'
    same "$(rows time p50_ns,p99_ns,max_ns calls.csv)" '1034752|1069056|1069999'
    { echo bytes; yes 1000000000000000000 | head -n 40 || true; } >huge.csv
    PART_BYTES=64 agrees huge.csv '-s summary'
}
