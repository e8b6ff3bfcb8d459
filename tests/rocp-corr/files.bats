# Directories, siblings, and one run in several files or forms.
# shellcheck disable=SC2154  # bats sets stderr

load rows

# The same text, as if recorded later.
later() {
    sed 's/\b5\([0-9]\{12\}\)/9\1/g'
}

# Writes trace.txt as the files that `rocprof -d` keeps: raw_files DIRECTORY [FILTER]
raw_files() {
    mkdir -p "$1"
    grep ' :[0-9]*$' "$FIXTURES/trace.txt" | "${2:-cat}" |
        tee "$1/4100_hip_api_trace.txt" >"$1/hip_api_trace.txt"
    grep ':4100$' "$FIXTURES/trace.txt" | "${2:-cat}" |
        tee "$1/4100_hcc_ops_trace.txt" >"$1/hcc_ops_trace.txt"
}

JOINED=id,op,call,bytes,dur_ns

@test "per-process files beside merged ones count once, however they are given" {
    raw_files raw
    echo 'notes' >raw/notes.txt
    local once
    once=$(rows $JOINED "$FIXTURES/trace.txt")
    same "$(rows $JOINED raw)" "$once"
    same "$(rows $JOINED raw/*_trace.txt)" "$once"
    same "$(cat raw/* | rows $JOINED)" "$once"
    same "$(rows $JOINED <(cat raw/hcc*) <(cat raw/hip*))" "$once"
}

@test "records that repeat count once, also in part, and ranges too" {
    lines '1:2 2:0 a:1:7' '3:4 2:0 b:2:7' '1:2 2:0 a:1:7' '5:6 2:0 c:3:7' >trace
    same "$(rows name trace)" "$(lines a b c)"
    for fixture in trace.txt oldest.txt old-hsa.txt tables-v3.csv; do
        cat "$FIXTURES/$fixture"{,} >twice
        for table in summary calls ranges; do
            same "$(rocp-corr -q -s $table twice)" "$(rocp-corr -q -s $table "$FIXTURES/$fixture")"
        done
    done
}

@test "a merged file is passed over only if it holds the others" {
    raw_files raw
    later <raw/4100_hcc_ops_trace.txt | sed 's/4100$/4101/' >raw/hcc_ops_trace.txt
    same "$(rows pid,ops -s devices raw)" "$(lines '4100|11' '4101|11')"
}

@test "ranks with the same pid stay apart: in directories, in whole files, under prefixes" {
    raw_files job/node1 && raw_files job/node2 later
    cp "$FIXTURES/trace.txt" a.log && later <a.log >b.log
    same "$(rows source,ops -s devices job)" \
        "$(lines 'job/node1/4100_hcc_ops_trace.txt|11' 'job/node2/4100_hcc_ops_trace.txt|11')"
    same "$(rows source,ops -s devices a.log b.log)" "$(lines 'a.log|11' 'b.log|11')"
    same "$(sed 's/.*/0: &\n1: &/' a.log | rows rank,ops -s devices)" "$(lines '0|11' '1|11')"
    same "$(sed 's/.*/na: &\nnb: &/' a.log | rows rank,ops -s devices)" "$(lines '|11' '|11')"
}

@test "a run counts once under any name, and two runs with one stem both count" {
    mkdir out && cd out
    database run.db results.sql
    cp run.db backup.sqlite
    cp "$FIXTURES/trace.txt" run.log
    gzip -c run.log >copy.out.gz
    cp "$FIXTURES/sdk-v3.json" run.json
    local apart
    apart=$(for file in run.*; do rows $JOINED "$file"; done | sort)
    same "$(rows $JOINED .)" "$apart"
    same "$(rows $JOINED run.log ./*)" "$apart"
}

@test "the start of a run does not stand for the whole" {
    mkdir a b
    v3_files b/61
    head -n 2 b/61_kernel_trace.csv >a/61_kernel_trace.csv
    run -1 rocp-corr a b
    has "$output" 'starts as a/61_kernel_trace.csv does, but holds more'
    run -0 rocp-corr b a
}

@test "a fuller copy of a run adds only what the first lacked" {
    mkdir a b
    v3_files b/61
    cp b/61_kernel_trace.csv a
    same "$(rows op,source a b)" "$(lines {HtoD,PtoP}'|b/61_memory_copy_trace.csv' \
        'kernel|a/61_kernel_trace.csv'{,})"
}

@test "tables of different runs are not joined" {
    local change
    for change in 's/,60000/,60036/g' 's/,60000/,59000/g' 's/,61,/,77,/'; do
        v3_files x
        sed -i "$change" x_kernel_trace.csv
        same "$(rows name,call,pid -s kernels . | cut -d '|' -f 2-)" "$(lines '|' '|')"
        same "$(cat x_* | rows call -s kernels)" ''
        same "$(rows call -s copies .)" "$(lines hipMemcpy hipMemcpyPeer)"
    done
    has "$(rocp-corr . 2>&1)" 'x_kernel_trace.csv: note: these ops are not joined'
}

@test "a sibling from another run is left out, and a compressed one is found" {
    v3_files x
    sed -i 's/,60000/,60036/g' x_kernel_trace.csv
    same "$(rows op,call x_memory_copy_trace.csv)" "$(lines 'HtoD|hipMemcpy' 'PtoP|hipMemcpyPeer')"
    same "$(rows op,call x_kernel_trace.csv)" "$(lines 'kernel|' 'kernel|')"
    v3_files x
    gzip -k x_hip_api_trace.csv x_kernel_trace.csv && rm x_hip_api_trace.csv
    same "$(rows call -s kernels x_memory_copy_trace.csv)" "$(lines hipGraphLaunch hipGraphLaunch)"
}

@test "stale siblings do not vouch for each other" {
    v3_files run
    sed -i 's/,6000000/,9000000/g' run_hip_api_trace.csv run_memory_copy_trace.csv
    cp "$FIXTURES/sdk-v3.json" run_results.json
    same "$(rows source,call run_kernel_trace.csv | uniq)" 'run_kernel_trace.csv|'
}

@test "a number in a file's name is no pid if the threads say otherwise" {
    v3_files 61 && v3_files 3
    same "$(rows pid --no-siblings 61_kernel_trace.csv)" "$(lines 61 61)"
    same "$(rows pid --no-siblings 3_kernel_trace.csv)" ''
}

@test "the passes of a rocprof-compute workload count once, with the times of timestamps.csv" {
    local header=Dispatch_ID,GPU_ID,PID,Kernel_Name,Start_Timestamp,End_Timestamp
    lines $header 0,2,7,a,1000,1100 1,2,7,b,2000,2200 2,2,7,a,3000,3100 | tee timestamps.csv >pmc_perf.csv
    lines $header 1,2,8,a,7000,7900 2,2,8,b,8000,8900 3,2,8,a,9000,9900 >SQ_LEVEL_WAVES.csv
    lines Dispatch_ID,Kernel_Name,GPU_ID 0,a,2 1,b,2 2,a,2 >pmc_dispatch_info.csv
    same "$(rows pid,name,dur_ns .)" "$(lines '7|a|100' '7|a|100' '7|b|200')"
    same "$(rows pid,name,dur_ns ./*.csv)" "$(rows pid,name,dur_ns .)"
    same "$(rows dur_ns SQ_LEVEL_WAVES.csv)" "$(lines 900 900 900)"
}

@test "rocprofv3's files go by their prefix" {
    mkdir -p out/host
    v3_files out/host/61 && v3_files out/host/62
    sed -i 's/,61,/,62,/g; s/,61,/,62,/g' out/host/62_*
    same "$(rows pid,call -s copies out)" \
        "$(lines '61|hipMemcpy' '61|hipMemcpyPeer' '62|hipMemcpy' '62|hipMemcpyPeer')"
    same "$(rows pid,call --no-siblings out/host/62_memory_copy_trace.csv)" "$(lines '62|' '62|')"
}

@test "trace.csv takes its sizes from trace.db, and its kernels count once" {
    database trace.db results.sql
    cp "$FIXTURES/kernels-v1.csv" trace.csv
    same "$(rows op,bytes trace.csv)" "$(lines 'HtoD|96' 'kernel|' 'kernel|')"
    same "$(rows op,bytes .)" "$(lines 'HtoD|96' 'kernel|' 'kernel|')"
    same "$(rows op,bytes --no-siblings trace.csv)" "$(lines 'kernel|' 'kernel|')"
    run --separate-stderr -0 rocp-corr trace.csv
    has "$stderr" 'read trace.db'
}

@test "a trace.csv that rocprof did not write, or its statistics, also lead to trace.db" {
    database trace.db results.sql
    lines '"Name","Calls","TotalDurationNs"' '"CopyHostToDevice",1,600' >trace.copy_stats.csv
    same "$(rows bytes -s copies trace.csv)" 96
    same "$(rows bytes -s copies trace.copy_stats.csv)" 96
    run --separate-stderr -1 rocp-corr --no-siblings trace.copy_stats.csv
    has "$stderr" 'there is no trace of calls or GPU ops here'
    run -1 rocp-corr other.csv
}

@test "a database left by another run is not read for the CSV that was named" {
    database trace.db results.sql
    sed 's/,31000/,99000/g' "$FIXTURES/kernels-v1.csv" >trace.csv
    same "$(rows source -s kernels trace.csv | uniq)" trace.csv
    same "$(rows source -s copies trace.csv)" ''
    has "$(rocp-corr trace.csv 2>&1)" 'trace.db: note: left out'
}

@test "a CSV of rocprofv3 finds the tables and the JSON of its run" {
    v3_files run
    same "$(rows call -s kernels run_kernel_trace.csv)" "$(lines hipGraphLaunch hipGraphLaunch)"
    sed -i 's/,6000000/,9000000/g' run_*.csv
    cp "$FIXTURES/sdk-v3.json" run_results.json
    same "$(rows source,bytes -s copies run_memory_copy_trace.csv)" \
        "$(lines 'run_results.json|2000' 'run_results.json|2000' 'run_results.json|4000')"
}

@test "rocprofv2's files find each other" {
    sed -n 1,5p "$FIXTURES/tables-v2.csv" >hip_api_trace_33.csv
    sed -n '9,$p' "$FIXTURES/tables-v2.csv" >hcc_ops_trace_33.csv
    same "$(rows pid,call hcc_ops_trace_33.csv)" "$(lines '33|hipLaunchKernel' '33|hipMemcpy')"
}

@test "raw text kept in a subdirectory is the same run as the database above it" {
    database results.db results.sql
    mkdir rpl_data
    echo '3100000000200:3100000000800 2:0 CopyHostToDevice:1:53' >rpl_data/53_hcc_ops_trace.txt
    same "$(rows source -s copies .)" ./results.db
}

@test "dialects may follow each other on one pipe" {
    local names=(tables-v2.csv trace.txt tables-v3.csv sdk-v3.json kernels-v1.csv chrome-v1.json)
    cd "$FIXTURES"
    same "$(cat "${names[@]}" | rows $JOINED)" "$(for name in "${names[@]}"; do rows $JOINED "$name"; done | sort)"
}

@test "what holds no trace is an error that says what to give" {
    mkdir empty
    run --separate-stderr -1 rocp-corr empty
    has "$stderr" 'empty: there is no trace'
    printf '\n\x2c\x32\x2a\x0a\x0b\x08\x06\x10\x01' >out.pftrace
    run --separate-stderr -1 rocp-corr out.pftrace
    has "$stderr" '--output-format json'
    need sqlite3
    sqlite3 other.db 'CREATE TABLE t (a)'
    run --separate-stderr -1 rocp-corr other.db
    has "$stderr" 'this database is not'
}

@test "rocprof's CSV finds its database under a name that another profiler might use" {
    database results_big.db results.sql
    cp "$FIXTURES/kernels-v1.csv" results_big.csv
    same "$(rows op,bytes results_big.csv)" "$(lines 'HtoD|96' 'kernel|' 'kernel|')"
}

@test "raw dispatches count once, and not at all beside traced kernels" {
    cp "$FIXTURES/dispatches.txt" 52_results.txt
    cp 52_results.txt results.txt
    same "$(rows dur_ns .)" "$(lines 1000 5000)"
    echo '3000000004000:3000000009000 2:0 scale:1:52' >52_hcc_ops_trace.txt
    same "$(rows name .)" scale
}

@test "results.json beside its database is read only until it is known" {
    need sqlite3
    generate() { "$BUILD/bench/rocp-corr/generate" "$1" 400calls 7; }
    generate v1-sql | sqlite3 results.db
    generate v1-json | head -n -9 >results.json
    run --separate-stderr -0 rocp-corr -s summary .
    same "$output" "$(rocp-corr -q -s summary results.db)"
}
