# Tables that read back in.
load ../helpers
load iohist

MERGEABLE=layer,op,count,total_bytes,min_bytes,p50_bytes,p90_bytes,p99_bytes,max_bytes,mean_bytes
MERGEABLE+=,errors,unknown,small_pct,size_aligned_pct,total_ns,gb_per_s

# deal SEED HEADER_LINES <TRACE: deals its lines at random into part.0 and up to 4 more.
deal() {
    rm -f part.*
    awk -v seed="$1" -v header="$2" 'BEGIN { srand(seed); parts = 2 + int(rand() * 4) }
        NR <= header { for (i = 0; i < parts; i++) print >("part." i); next }
        { print >("part." int(rand() * parts)) }'
}

@test "a trace split at random merges into the bins, percentiles and errors of the whole" {
    local seed kind format part formats=(tsv csv json)
    for seed in 1 2 3; do
        for kind in strace:0 csv:1 fio-log:0; do
            "$BUILD/bench/iohist/generate" "${kind%:*}" 150000 $seed >whole
            deal $seed "${kind#*:}" <whole
            format=${formats[seed % 3]}
            for part in part.*; do
                iohist -q -s sizes -o "$format" "$part"
            done >merged
            same "$(iohist -q merged)" "$(iohist -q whole)"
            same "$(iohist -q --bins 8 merged)" "$(iohist -q --bins 8 whole)"
            same "$(iohist -s sizes merged)" "$(iohist -s sizes whole)"
            same "$(rows summary $MERGEABLE merged)" "$(rows summary $MERGEABLE whole)"
        done
    done
}

@test "events read back into the same summary, in every format" {
    local file format
    for file in strace.txt blkparse.txt biosnoop.txt dxt.txt nsys.json ops.csv lists/du.txt; do
        for format in tsv csv json; do
            same "$(iohist -q -s events -o $format "$FIXTURES/$file" | iohist -q -s summary --by file,pid)" \
                "$(iohist -q -s summary --by file,pid "$FIXTURES/$file")"
        done
    done
}

@test "bins merge into the same or coarser bins, and no others" {
    iohist -q --bins 4 "$FIXTURES/strace.txt" >quarters
    same "$(iohist --bins 4 quarters)" "$(cat quarters)"
    same "$(iohist quarters)" "$(iohist -q "$FIXTURES/strace.txt")"
    refused 'does not fit' --bins 8 quarters
    refused 'only bins' -s sizes quarters
    refused 'only bins' -s events quarters
    same "$(rows summary count,total_bytes,p50_bytes,small_pct quarters | tail -n 1)" '35|8391629||'
}

@test "Darshan's bins read back without an option" {
    iohist --bins darshan "$FIXTURES/dxt.txt" >table
    same "$(iohist table)" "$(cat table)"
    refused 'use --bins darshan' --bins 1 table
}

@test "a launcher's label is the rank" {
    local rank
    for rank in 0 1; do
        lines 4096 $rank | iohist -s sizes | sed "s/^/$rank: /"
    done | sort -s -k 1.4,1.8r >labelled
    same "$(rows summary rank,count,total_bytes --by rank labelled)" "$(lines '0|2|4096' '1|2|4097')"
}

@test "groups survive a merge" {
    iohist -s sizes --by file "$FIXTURES/strace.txt" >table
    same "$(iohist -q --by file table)" "$(iohist -q --by file "$FIXTURES/strace.txt")"
}

@test "a summary says that it does not read back" {
    iohist -s summary "$FIXTURES/dxt.txt" >table
    refused 'iohist -s sizes' table
}

@test "events keep the clocks of traces that each count from their own start" {
    sed 's/0\.1/0.3/; /^# jobid/d' "$FIXTURES/dxt.txt" >other
    iohist -s events "$FIXTURES/dxt.txt" other >both.tsv
    same "$(rows summary busy_ns both.tsv | sort -u)" ''
    same "$(rows summary busy_ns --by source both.tsv)" "$(rows summary busy_ns --by source "$FIXTURES/dxt.txt" other)"
    refused 'own start' -s rates both.tsv
}

@test "rates that would lack the calls of some input are an error" {
    refused 'calls whose start is unknown' -s rates "$FIXTURES/strace.txt" "$FIXTURES/darshan.txt"
}
