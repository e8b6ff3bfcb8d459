# The same bytes, messages and status on any number of threads, wherever the parts are cut.
load helpers

# alike ARGUMENT...: with ./input as the standard input.
alike() {
    local bytes
    coreact -j 1 "$@" <input >expected 2>&1 || echo "status $?" >>expected
    for bytes in 64 2500; do
        { PROFPIPE_PART_BYTES=$bytes coreact -j 8 "$@" <input 2>errors || echo "status $?" >>errors; } >got
        same "$(sort got errors)" "$(sort expected)"
        same "$(cat got)" "$(grep -v -e '^coreact:' -e '^status' expected)"
        same "$(cat errors)" "$(grep -e '^coreact:' -e '^status' expected)"
    done
}

in_each_table() {
    alike
    alike -s cpus --cpus 1-6
    alike -s time --skip 20 --duration 30
    alike --budget 1
}

@test "mpstat and sar" {
    for kind in mpstat-T sar; do
        simulate $kind 2 8 60 >input
        in_each_table
    done
    simulate sar 2 8 60 | awk '!/%idle/ || !seen++' >input
    in_each_table
    # shellcheck disable=SC2002
    same "$(cat input | PROFPIPE_PART_BYTES=64 coreact -j 8)" "$(coreact -j 1 - <input)"
}

# damage SEED: lines are lost, doubled, damaged and foreign.
damage() {
    awk -v seed="$1" 'BEGIN { srand(seed) } { r = rand() } r < 0.01 { next } r < 0.02 { print }
        r > 0.99 { sub(/\.[0-9]/, ".x") } r > 0.98 && r < 0.99 { print "10:00:00 CPU intr/s" } 1'
}

@test "with damage, and a change of interval, host and dialect" {
    for seed in 1 2 3; do
        { simulate mpstat-T $seed 8 40 && simulate sar $seed 8 40 | awk '!/%idle/ || !seen++' &&
            HOST=b capture 8 40 sample | awk 'int(NR / 11) % 3 == 0 || NR < 200' &&
            cat "$FIXTURES/procstat.txt"; } | damage $seed >input
        in_each_table
    done
}

@test "the other dialects, whole, damaged, and followed by another host's" {
    for kind in mpstat-json sadf-j sadf-d sadf-p perfspect-{raw,json,txt} turbostat procstat; do
        { simulate "$kind" 2 8 30 && simulate "$kind" 3 8 30 | sed s/node01/node02/ &&
            simulate "$kind" 4 8 30 | damage 1; } >input
        alike -s time
        alike -s cpus --skip 6
        alike -s samples --cpus 1-6 --duration 40
    done
    for format in tsv json; do
        simulate sar 2 8 30 | coreact -s samples -o $format >table
        { cat table && sed s/node01/node02/ table && damage 1 <table; } >input
        alike -s time
    done
}

@test "rows that wait for their host's name in a temporary file" {
    simulate perfspect-json 2 512 110 >input
    same "$(coreact -j 4 -s time - <input)" "$(simulate mpstat-T 2 512 110 | coreact -j 1 -s time)"
}

@test "many hosts, some of them twice, with topologies between" {
    for host in a b c d e f g h i j k l m n o p q r s; do
        HOST=$host capture 8 3 'cpu * sample * 4' | without_topology >"node-$host"
    done
    sed 's/^09/10/' node-c >node-t
    cp node-d node-u
    simulate lscpu 1 8 1 >node-m-lscpu
    : >input
    alike node-*
    alike -s time node-*
    alike -s findings node-*
    alike --budget 1 node-*
}

@test "samples that wait to be written together go out when a pipe pauses" {
    mkfifo live
    coreact -j 4 -H -s samples live >out 3>&- &
    exec 4>live
    simulate mpstat 2 8 3 >&4
    for _ in {1..600}; do [ -s out ] || sleep 0.1; done
    [ "$(wc -l <out)" -ge 16 ]
    exec 4>&-
    wait $!
}

@test "damaged JSON is quoted alike at an edge, and is reported after the rows before it" {
    simulate sadf-j 2 8 30 | awk '!(/^\t*]$/ && ++ends == 9)' >input
    alike
    simulate perfspect-raw 2 8 30 | sed 's/0\.00/x/900; s/0\.00/\\q/2000' >input
    alike
    has "$(tail -n 2 expected errors)" 'expected an escape'
}
