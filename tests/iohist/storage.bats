# fio, blkparse, biosnoop and Darshan.
load ../helpers
load iohist

@test "the real fio's logs give its own totals, each as a layer" {
    need fio
    fio --name=job --filename=data --size=2m --rw=randrw --bssplit=512/20:4k/50:64k/30 --fsync=10 \
        --write_iolog=io.log --write_lat_log=job --log_offset=1 --output-format=normal >report
    local calls
    calls=$(sed -n 's/.*issued rwts: total=\([0-9]*\),\([0-9]*\),.*/read|\1\nwrite|\2/p' report)
    same "$(rows summary op,count io.log)" "$calls"
    same "$(rows events op,offset,bytes job_clat.1.log)" "$(rows events op,offset,bytes io.log)"
    same "$(rows summary layer io.log job_clat.1.log job_lat.1.log | uniq)" "$(lines fio fio:iolog fio:lat)"
}

@test "the real fio's averaged log is refused" {
    need fio
    fio --name=job --ioengine=null --size=1g --runtime=100ms --time_based --write_lat_log=job \
        --log_avg_msec=10 >/dev/null
    refused log_avg_msec job_clat.1.log
}

@test "an iolog's waits and syncs are not I/O, and trims stay apart" {
    lines 'fio version 2 iolog' '/my data add' '/my data open' '/my data wait 1000 512' \
        '/my data write 0 4096' '/my data datasync 0 0' '/my data trim 0 2147483648' >io.log
    same "$(rows events op,bytes,file io.log)" "$(lines 'write|4096|/my data' 'trim|2147483648|/my data')"
    printf '/my data read 0 40' >>io.log
    refused 'io.log:8: this iolog line is cut short' io.log
}

@test "a fifth column of fio's log is a priority unless it cannot be" {
    same "$(lines '1, 900, 0, 4096, 0' '2, 800, 1, 512, 0x0001' | rows events op,dur_ns,offset)" \
        "$(lines 'read|900|' 'write|800|')"
    same "$(lines '1, 900, 0, 4096, 8192' '2, 800, 0, 512, 0' | rows events offset)" "$(lines 8192 0)"
    same "$(lines '1, 900, 0, 4096, 0, 0, 123456' | rows events offset,start_ns)" '0|123456'
}

@test "a bandwidth log has no latencies" {
    lines '1, 52000, 0, 4096, 0' >job_bw.1.log
    same "$(rows events layer,bytes,dur_ns job_bw.1.log)" 'fio:bw|4096|'
}

@test "a log that fio did not name has latencies only if its clock shows that they are" {
    same "$(lines '2, 1, 0, 12288, 0, 0' '3, 1, 0, 4096, 8192, 0' | rows summary count,gb_per_s)" '2|'
    # One 4 KiB read at a time; every seventh is slow.
    log() { awk -v rate="$1" 'BEGIN { for (i = 0; i < 500; i++) { t += ns = i % 7 ? 50000 + i : 900000
        printf "%d, %d, 0, 4096, 0\n", 5000 + t / 1e6, rate ? 4e9 / ns : ns } }'; }
    same "$(log 0 | rows summary total_ns)" 86306858
    same "$(log 1 | rows summary count,total_ns)" '500|'
    has "$(log 1 | iohist 2>&1)" '-i fio-log takes it as nanoseconds'
    same "$(lines '7000, 90000, 0, 4096, 0' | rows events dur_ns -i fio-log)" 90000
}

@test "fio 2's averaged logs are refused, and its microseconds are not nanoseconds" {
    lines '500, 120, 1, 1048576' '1001, 118, 1, 1048576' | tee job_iops.1.log job_bw.1.log >piped
    refused averaged job_iops.1.log
    refused averaged job_bw.1.log
    refused averaged piped
    lines '8, 7900, 0, 4096' '16, 8100, 0, 4096' '24, 8000, 0, 4096' >job_clat.1.log
    same "$(rows summary count,total_ns job_clat.1.log)" '3|'
    lines '8, 7900000, 0, 4096' '16, 8100000, 0, 4096' '24, 8000000, 0, 4096' >job_clat.1.log
    : >job_slat.1.log
    iohist -qH -s summary -f count,total_ns job_?lat.1.log >table
    same "$(cat table)" $'3\t24000000'
}

@test "blkparse: three stages, a requeued request once, and latency from D to C" {
    same "$(rows summary layer,op,count,total_bytes,errors,total_ns "$FIXTURES/blkparse.txt")" "$(lines \
        'block:C|read|1|131072|1|500000' 'block:C|write|1|12288|0|200000' 'block:D|read|2|135168|0|' \
        'block:D|write|1|12288|0|' 'block:Q|read|2|135168|0|' 'block:Q|trim|1|2147483648|0|' \
        'block:Q|write|2|12288|0|')"
    same "$(rows events pid,file --layer C "$FIXTURES/blkparse.txt" | head -n 1)" '3120|259,0'
}

@test "blkparse: every completion of a long trace finds its request" {
    awk 'BEGIN { for (i = 0; i < 70010; i++) {
        if (i < 70000) print "8,0 1 1", i ".0 7 D R", 8 * i, "+ 8 [dd]"
        if (i >= 10) print "8,0 1 1", i ".0 0 C R", 8 * (i - 10), "+ 8 [0]" } }' >trace
    same "$(rows summary count,total_ns --layer C trace)" '70000|700000000000000'
}

@test "blkparse -t, and a cut line" {
    lines '8,0 1 6 0.000418904 17 D W 160 + 8 (   35500) [dd]' >trace
    same "$(totals trace)" 'block:D|write|1|4096'
    printf '8,0 1 7 0.000518904 17 D W 168 + 1' >>trace
    refused 'trace:2: this blkparse line is cut short' trace
}

@test "biosnoop: blanks in COMM, no disk, no sector, and flushes" {
    same "$(rows events op,bytes,start_ns,dur_ns,offset,file,pid "$FIXTURES/biosnoop.txt" | tail -n 3)" "$(lines \
        'read|131072|1460000|640000|1128267776|nvme0n1|977' 'read|8|3950000|50000|||0' \
        'write|512|4900000|100000|41959424|nvme1n1|3120')"
}

@test "biosnoop: a sector of -1 is none, a flush is a sync, and midnight is no gap" {
    lines 'TIMESTAMP COMM PID DISK T SECTOR BYTES LAT(ms)' '23:59:59.900 ? 0  R -1 8 1.00' \
        '00:00:00.100 db 7 sda FWS 0 0 4.00' '00:00:01.100 db 7 sda R 8 512 1.00' >trace
    same "$(rows events bytes,offset trace)" "$(lines '8|' '512|4096')"
    same "$(rows time op,count,total_ns trace)" "$(lines 'sync|1|4000000' 'read|2|2000000')"
    same "$(rows rates time_s,count --interval 1 trace)" "$(lines '0|1' '1|1')"
}

@test "biosnoop: requests that follow on one disk are sequential" {
    lines 'TIMESTAMP    COMM PID DISK T SECTOR    BYTES  LAT(ms)' \
        '17:58:57.814 dd   5   sda  W 114100936 425984 1.00' \
        '17:58:57.815 cp   6   sdb  W 8         4096   1.00' \
        '17:58:57.816 cp   6   sda  W 114101768 212992 1.00' \
        '17:58:57.817 dd   5   sda  W 114102184 516096 1.00' >trace
    same "$(rows summary sequential_pct,busy_ns trace)" '100|4000000'
    echo 'Possibly lost 12 samples' >>trace
    refused 'trace:6: biosnoop lost' trace
}

@test "DXT: layers stay apart, and old MPI-IO rows have no offset" {
    same "$(rows summary layer,op,count,total_bytes,total_ns,busy_ns "$FIXTURES/dxt.txt")" "$(lines \
        'mpiio|write|1|2098277|2200000000|2200000000' 'posix|read|1|101|100000|100000' \
        'posix|write|4|2098277|2750000000|2000000000')"
    same "$(rows events layer,offset,file,rank "$FIXTURES/dxt.txt" | tail -n 2)" \
        "$(lines 'posix|2097152|/scratch/heat, step: 1.h5|1' 'mpiio||/scratch/heat, step: 1.h5|0')"
    same "$(grep ' X_' "$FIXTURES/dxt.txt" | totals)" "$(totals "$FIXTURES/dxt.txt")"
}

@test "DXT: prose that starts with a module's name is not a row" {
    lines 'X_POSIX events are listed below' >notes
    refused 'not recognised' notes
}

@test "DXT: a block that lacks rows is an error, as is a log that Darshan calls incomplete" {
    head -n 15 "$FIXTURES/dxt.txt" >cut.txt
    refused 'cut.txt:11: this block has 2 of its 4 rows' cut.txt
    sed '4a# *WARNING*: The DXT_POSIX module contains incomplete data!' "$FIXTURES/dxt.txt" >warned.txt
    refused 'DXT_POSIX module contains incomplete data' warned.txt
    head -n 4 "$FIXTURES/dxt.txt" >header.txt
    refused DXT_ENABLE_IO_TRACE header.txt
}

@test "darshan-parser's counters go in Darshan's bins, as its calls would" {
    same "$(rows bins layer,op,lo_bytes,hi_bytes,count --path /scratch/heat.h5 "$FIXTURES/darshan.txt")" \
        "$(rows bins layer,op,lo_bytes,hi_bytes,count --bins darshan "$FIXTURES/dxt.txt")"
    same "$(rows bins total_bytes,bytes_pct "$FIXTURES/darshan.txt" | sort -u)" '|'
    same "$(rows summary rank,count,total_bytes,p50_bytes,total_ns --by rank "$FIXTURES/darshan.txt" | tail -n 2)" \
        "$(lines '1|30|1500||250000000' '|4|2098277||2750000000')"
}

@test "darshan-parser's totals count only if its records are not there" {
    awk -F'\t' '$3 == 815 { print "total_" $4 ": " $5 }' "$FIXTURES/darshan.txt" >total.txt
    same "$(totals total.txt)" 'posix|write|30|1500'
    same "$(cat "$FIXTURES/darshan.txt" total.txt | totals)" "$(totals "$FIXTURES/darshan.txt")"
}

@test "one Darshan job counts once, as its calls, in either order" {
    for form in dxt darshan; do
        sed '1a# jobid: 77\n# start_time: 1700000000' "$FIXTURES/$form.txt" >$form
    done
    same "$(totals darshan dxt)" "$(totals dxt)"
    same "$(totals dxt darshan)" "$(totals dxt)"
    cat darshan dxt >both
    refused 'counts twice' both
    cat dxt dxt >both
    refused 'starts again' both
    sed -i 's/^# jobid: 77/# jobid: 78/' darshan
    same "$(totals --layer mpiio dxt darshan)" 'mpiio|write|2|4196554'
}

@test "traces that count time from their own starts have no busy time together" {
    sed 's/heat/cold/' "$FIXTURES/dxt.txt" >other.txt
    same "$(rows summary count,busy_ns --layer mpiio "$FIXTURES/dxt.txt" other.txt)" '2|'
    same "$(rows summary busy_ns --layer mpiio --by source "$FIXTURES/dxt.txt" other.txt | uniq)" 2200000000
    refused 'use --by source' -s rates "$FIXTURES/dxt.txt" other.txt
}

@test "STDIO's calls have no sizes, but a total and a time" {
    printf '# darshan log version: 3.41\nSTDIO\t0\t7\tSTDIO_WRITES\t12\t<STDOUT>\tUNKNOWN\tUNKNOWN\n' >log.txt
    same "$(rows summary layer,op,count,unknown,total_bytes log.txt)" 'stdio|write|0|12|'
    printf 'STDIO\t0\t7\tSTDIO_%s\t%s\t<STDOUT>\tUNKNOWN\tUNKNOWN\n' BYTES_WRITTEN 5000 F_WRITE_TIME 0.5 \
        OPENS 1 SEEKS 2 F_META_TIME 1.5 >>log.txt
    same "$(rows summary op,unknown,total_bytes,mean_bytes,total_ns log.txt)" 'write|12|5000||500000000'
    same "$(rows time op,count,total_ns,time_pct,max_ns log.txt)" "$(lines 'meta|3|1500000000|75|' 'write|12|500000000|25|')"
}

@test "a copy counts once where its times are too irregular for two runs to share" {
    local kind
    for kind in fio-log fio-iolog blkparse biosnoop nvprof strace; do
        "$BUILD/bench/iohist/generate" $kind 20000 1 | sed -E 's/^412[0-9]+ [0-9:.]+ //' >run
        "$BUILD/bench/iohist/generate" $kind 20000 2 >other
        gzip <run >copy.gz
        same "$(totals run other copy.gz)" "$(totals run other)"
        [ "$(totals run other)" != "$(totals run)" ]
        head -n 120 run >start
        refused 'starts as start does, but holds more' start run
    done
    seq 50 | awk '{ print $1 ", " $1 * $1 * 1000 ", 0, 4096, 0" }' | tee a_clat.1.log >a_clat.2.log
    same "$(totals a_clat.?.log)" 'fio|read|100|409600'
}

@test "events that blktrace dropped are an error" {
    { cat "$FIXTURES/blkparse.txt"; echo 'Skips: 2 forward (510 -  95.7%)'; } >trace
    refused 'blktrace dropped some events' trace
}

@test "a Darshan log without MPI counts once by its times, and is an error in two forms" {
    local header='1a# jobid: 77\n# start_time: 1700000000\n# nprocs: 1'
    "$BUILD/bench/iohist/generate" dxt 9000 1 | sed "$header" | tee one >copy
    sed s/nid00608/nid00609/ one >other
    same "$(totals one copy)" "$(totals one)"
    same "$(rows summary source --by source one other | sort -u)" "$(lines one other)"
    sed "$header"$'\n/^# [en]/d' "$FIXTURES/darshan.txt" >counters
    refused 'both as counters and as DXT' counters one
}

# shellcheck disable=SC2154  # bats sets stderr
@test "a log that starts again is an error, if its times prove it the same" {
    local kind
    for kind in fio-log fio-iolog blkparse nvprof biosnoop; do
        "$BUILD/bench/iohist/generate" $kind 8000 1 >log
        "$BUILD/bench/iohist/generate" $kind 8000 2 | cat log - >two
        iohist -q two >/dev/null
        cat log log >twice
        refused 'starts again' -q -j 1 twice
        PROFPIPE_PART_BYTES=64 refused "$stderr" -q -j 8 twice
    done
    for kind in 1 2; do
        printf '%s\n' '# darshan log version: 3.41' '# jobid: 7' '# start_time: 1700000000' '# nprocs: 1'
        "$BUILD/bench/iohist/generate" dxt 8000 $kind | sed -n '/^# DXT, file_id/,$p'
    done >two
    iohist -q two >/dev/null
    cat two two >twice
    refused 'starts again' twice
}
