# shellcheck disable=SC2154  # bats sets stderr
load ../helpers
load common

@test "the last report of a run counts, unless all are asked for" {
    same "$(fields run,report,total_max "$LOGS/serial-flush.out" | uniq)" '1 2 0.45424'
    same "$(fields run,report --all-reports "$LOGS/serial-flush.out" | uniq)" $'1 1\n1 2'
}

@test "each run of a file is a line, numbered within its operand" {
    cat "$RUN" "$LOGS/odd-names.out" >two
    same "$(tp2json two "$RUN" | jq -c '.[0].metadata | [.run, .ranks]' | xargs)" '[1,4] [2,2] [1,4]'
}

@test "a report belongs to the last banner, and runs that died are a note" {
    { head -n 6 "$LOGS/odd-names.out" && head -n 1 "$RUN" && cat "$RUN"; } >log
    run -0 --separate-stderr fields run,ranks,reports,finished -s runs log
    same "$output" $'1 2 0 0\n2  0 0\n3 4 1 1'
    has "$stderr" 'log:1: note: no report from 2 of the 3 runs'
}

@test "a log with no report is an error, and its run is still listed" {
    head -n 6 "$RUN" >log
    run -1 --separate-stderr tp2json log
    same "$output" ''
    has "$stderr" 'log: no TinyProfiler report'
    run -1 --separate-stderr tp2json -s runs -f ranks log "$RUN"
    same "$output" $'{"ranks":4}\n{"ranks":4}'
}

@test "a run that died after a flush gives that flush, with a note" {
    sed '/^STEP 2/q' "$LOGS/serial-flush.out" >log
    run -0 --separate-stderr fields reports,finished,total_max -s runs log
    same "$output" '1 0 0.2208'
    has "$stderr" 'did not finish'
}

@test "a report file has no ranks, version or end, and --ranks supplies only what is lacking" {
    same "$(tp2json -s runs -f ranks,version,finished "$LOGS/report-file.txt")" \
        '{"ranks":null,"version":null,"finished":null}'
    same "$(fields ranks --ranks 64 "$LOGS/report-file.txt" "$RUN" | uniq)" $'64\n4'
}

@test "a banner that lost its first lines is not taken for a serial run's" {
    same "$(tail -n +3 "$RUN" | tp2json -s runs -f ranks)" '{"ranks":null}'
    { echo 'AMReX (21.09) initialized' && report 2 'a 1 1 1 1 50%'; } >log
    same "$(fields ranks log)" 1
    same "$(sed 's/: 2 /: 1.9 /' log | fields ranks)" ''
}

@test "without banners, a total or a timer that falls starts a new run" {
    { report 2 'a 2 1 1 1 50%' && report 3 'a 3 2 2 2 66%' && report 1 'a 4 2 2 2 99%' &&
        report 5 'a 4 1 1 1 20%' && report 6 'a 3 5 5 5 83%'; } >log
    same "$(fields run,reports,total_max -s runs log)" $'1 2 3\n2 1 1\n3 1 5\n4 1 6'
}

@test "a shrinking remainder does not start a new run" {
    { report 2 'a 2 1 1 1 50%' 'Other 9 1 1 1 1%' && report 3 'a 3 2 2 2 66%' 'Other 2 0 0 0 0%'; } >log
    same "$(fields run,reports -s runs log)" '1 2'
}

@test "every form of the device line" {
    while IFS='|' read -r line devices; do
        { echo "$line" && tail -n +2 "$RUN"; } >log
        same "$(fields run,ranks,devices -s runs log)" "1 4 $devices"
    done <<'END'
HIP initialized with 4096 devices.|4096
SYCL initialized with 1 device.|1
CUDA initialized with 1 GPU per MPI rank; 8 GPU(s) used in total|8
CUDA initialized with 20 GPU(s) and 90 ranks.|20
CUDA initialized with 1 GPU|1
CUDA initialized with 1 GPU per MPI rank|
END
}

@test "a run is written when it ends, and a flush when it comes, while the log is still open" {
    mkfifo log
    tp2json -f total_max --all-reports log >out 2>&1 3>&- &
    exec 4>log
    sed '/BEGIN REGION/,$d' "$LOGS/serial-flush.out" >&4
    for _ in {1..600}; do [ -s out ] || sleep 0.1; done
    same "$(head -1 out)" '{"total_max":0.2208}'
    exec 4>&-
    wait $!
}

@test "runs with very many names of their own, in opposite orders, are joined" {
    awk 'BEGIN { for (run = 1; run <= 3; run++) {
        print "AMReX (24.10) initialized"
        print "TinyProfiler total time across processes [min...avg...max]: 1 ... 1 ... 1"
        for (table = 0; table < 2; table++) {
            print "-----\nName NCalls", table ? "Incl." : "Excl.", "Min\n-----"
            for (i = 0; i < 30000; i++) print "t" run "_" (table ? i : 29999 - i), 1, 1, 1, 1, "1%"
            print "-----"
        }
        print "AMReX (24.10) finalized" } }' >log
    same "$(fields run,incl_avg log | uniq -c | xargs)" '30000 1 1 30000 2 1 30000 3 1'
}

@test "report files joined with cat stay apart, although nothing in them falls" {
    { report 2 'a 2 1 1 1 50%' && report 3 'a 2 2 2 2 66%' && report 4 'b 1 3 3 3 75%' &&
        report 900 'c 1 800 800 800 88%' 'Other 2 4 4 4 1%'; } >log
    same "$(fields run,reports,total_max -s runs log)" $'1 1 2\n2 1 3\n3 2 900'
    { report 2 'a 1 2 2 2 100%' && report 900 'c 1 800 800 800 88%' 'Other 2 4 4 4 1%'; } >log
    same "$(fields run -s runs log | xargs)" '1 2'
}

@test "a call on one rank of many may leave the mean count as it was" {
    { report 2 'a 2 1 1 1 50%' && report 3 'a 2 1 1.1 2 66%'; } >log
    same "$(fields run,reports -s runs log)" '1 2'
}

@test "excerpts without total lines are not each other's flushes" {
    { report 2 'a 2 1 1 1 50%' && report 3 'a 3 2 2 2 66%'; } | grep -v total >log
    same "$(fields run,excl_avg -q log)" $'1 1\n2 2'
}

@test "the end of another version's log does not get the ranks of a run that died" {
    { head -n 6 "$RUN" && tail -n +9 "$RUN" | sed 's/(24.10)/(25.03)/'; } >log
    same "$(fields run,ranks,version,reports -q -s runs log)" $'1 4 24.10 0\n2  25.03 1'
}

@test "nor does a report of several ranks get the banner of a run on one" {
    { head -n 6 "$RUN" | sed 's/with 4 MPI/with 1 MPI/' && report 2 'a 2 1 1 1 50%'; } |
        sed 's/: 2 /: 1.9 /' >log
    same "$(fields run,ranks,reports -q -s runs log)" $'1 1 0\n2  1'
}

@test "a dead run's banner goes to no report that contradicts it, or that nothing ties to it" {
    local banner tail expected
    report 4.1 'a 1 1.001 1.012 5.003 50%' 'b 1 1.001 2.993 3.003 30%' >uneven
    sed 's/4\.1/90/g' uneven >edited
    sed -n '/^TinyProfiler/,$p' "$RUN" | tee of-four | grep -v finalized >report-file
    sed -n '/^TinyProfiler/,$p' "$LOGS/serial-flush.out" | sed 's/AMReX (.*)/AMReX (24.10)/' >of-one
    while IFS='|' read -r banner tail expected; do
        { sed "s/with 4 MPI/with ${banner% *} MPI/; ${banner#* }q" "$RUN" && cat "$tail"; } >log
        same "$(fields ranks,version,reports -q -s runs log | paste -sd ,)" "$expected"
        same "$(fields ranks -q log | uniq)" "$(cut -d ' ' -f 1 <<<"${expected#*,}")"
    done <<'END'
4 6|of-four|4 24.10 1
4 2|of-four|4 24.10 0, 24.10 1
4 6|of-one|4 24.10 0, 24.10 2
4 6|uneven|4 24.10 0,  1
4 6|edited|4 24.10 1
4096 6|uneven|4096 24.10 1
64 6|report-file|  1
END
    same "$(fields ranks -q --ranks 4 log | uniq)" 4
    run -1 tp2json --all-reports log
    has "$output" 'without --all-reports'
}

@test "nor do its flushes" {
    { sed '/^STEP 2/q' "$LOGS/serial-flush.out" && report 9 'a 1 9 9 9 99%'; } >log
    same "$(fields run,ranks,total_max -q -s runs log)" $'1 1 0.2208\n2  9'
}

@test "every table says how many threads a run had, and whether it finished" {
    sed '2a OMP initialized with 8 OMP threads' "$RUN" >threaded
    sed '/^STEP 2/q' "$LOGS/serial-flush.out" >died
    grep -v finalized "$RUN" >lacks-its-end
    same "$(fields threads,finished -q threaded died lacks-its-end | uniq)" $'8 1\n2 0\n '
    same "$(fields threads,finished -s memory threaded | uniq)" '8 1'
    same "$(tp2json -q threaded died | jq -c '.[0].metadata | [.threads, .finished]' | xargs)" \
        '[8,1] [2,0]'
}

@test "many logs, a long one and one of many runs give the same bytes on any number of threads" {
    head -n 6 "$RUN" >no-report
    head -n 20 "$RUN" >is-cut
    { head -n 6 "$RUN" && seq 3000 && tail -n +7 is-cut && seq 3000 && cat "$RUN"; } >long
    for odd in no-report is-cut "$LOGS/report-file.txt" <(head -n 1 "$RUN") \
        <(sed '12a a (b) finalized' "$RUN") <(tail -n +9 "$RUN"); do
        cat "$RUN" "$LOGS/serial-flush.out" "$RUN" "$RUN" "$odd" "$RUN" "$RUN"
    done >many
    for arguments in '' '-o text --all-regions' '-s memory' '-s runs' '-s findings'; do
        for jobs in 1 8; do
            # shellcheck disable=SC2086
            PROFPIPE_PART_BYTES=64 tp2json -j $jobs $arguments "$LOGS"/* no-report is-cut long many \
                >out.$jobs 2>errors.$jobs || echo "status $?" >>errors.$jobs
        done
        cmp out.1 out.8
        cmp errors.1 errors.8
    done
    has "$(cat errors.8)" 'long:6021: the table is cut'
}
