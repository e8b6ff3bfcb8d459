# Nsight Systems and nvprof.
load ../helpers
load iohist

export_sqlite() {
    need sqlite3
    sqlite3 "$1" <"$FIXTURES/sql/nsys.sql"
}

# An nsys on PATH that runs this script, for `nsys export --type sqlite --output FILE REPORT`.
stand_in_for_nsys() {
    mkdir bin tmp
    printf '#!/bin/sh\n%s\n' "$1" >bin/nsys
    chmod +x bin/nsys
    echo 'NVIDIA Tegra Profiler Report 2025@4@1@' >'a; b.nsys-rep'
    export PATH=$PWD/bin:$PATH TMPDIR=$PWD/tmp
}

@test "KvikIO's sizes of every version, and no other payloads" {
    export_sqlite report.sqlite
    same "$(rows summary layer,op,count,total_bytes,total_ns report.sqlite)" "$(lines \
        'Direct pread with bounce|read|1|4096|1800' 'FileHandle::pread|read|1|4198400|' \
        'callback_device_memory|read|1|16000|100' 'callback_host_memory|read|1|16384|100' \
        'cuda|HtoD|1|65536|600' 'cuda|fill|1|1024|100' 'cuda:unified|DtoH|1|4096|100' \
        'cufileWrite|write|1|512|100' 'posix|read|1|4194304|3800' 'posix_host_read|read|2|4198400|6000')"
    same "$(rows events file,pid --layer posix report.sqlite)" '/data/table.bin|2'
}

@test "another payload is a size once --range names it" {
    export_sqlite report.sqlite
    same "$(totals --range 'load batch' --layer 'load batch' report.sqlite)" 'load batch||1|300'
    same "$(totals --range 'load batch' --layer 'load batch' "$FIXTURES/nsys.json")" 'load batch||1|300'
    grep -e '"data"' -e '"TextId":4' "$FIXTURES/nsys.json" >other.json
    has "$(iohist other.json 2>&1)" --range
}

@test "a negative payload is an error, and another database is refused" {
    export_sqlite report.sqlite
    sqlite3 report.sqlite 'UPDATE NVTX_EVENTS SET int64Value = -1 WHERE int64Value = 512'
    refused 'a payload of cufileWrite is not a size' report.sqlite
    sqlite3 other.db 'CREATE TABLE rocpd_op (id)'
    refused rocp-corr other.db
}

@test "the JSON export, also when reformatted" {
    local expected
    expected=$(lines 'FileHandle::pread|read|1|4198400' 'cuda|HtoD|1|65536' 'posix_host_read|read|2|4198400')
    same "$(totals "$FIXTURES/nsys.json")" "$expected"
    need jq
    same "$(jq -S . "$FIXTURES/nsys.json" | totals)" "$expected"
}

@test "one run in several forms counts once, as the richest, and another run beside it counts" {
    export_sqlite report.sqlite
    lines 'Start (ns),Duration (ns),CorrId,Bytes (B),Strm,Name' '8000,600,1,65536,7,[CUDA memcpy HtoD]' >table
    same "$(totals table "$FIXTURES/nsys.json" report.sqlite)" "$(totals report.sqlite)"
    sed 's/^8000/8001/' table >report.csv
    has "$(totals report.sqlite report.csv)" 'cuda|HtoD|2|131072'
}

@test "file access that moves no bytes has its time" {
    export_sqlite report.sqlite
    same "$(rows time op,total_ns --layer posix report.sqlite)" "$(lines 'read|3800' 'open|100')"
}

@test "PyTorch's copies; on ROCm, with their calls' sizes and directions" {
    same "$(rows events layer,op,bytes,start_ns,dur_ns,pid,rank "$FIXTURES/torch.json")" "$(lines \
        'hip|HtoD|4096|1700000000000120250|3500|41|3' 'hip|DtoH|8|1700000000000130000|1000|41|3' \
        'hip|fill||1700000000000140000|2000|41|3')"
    cp "$FIXTURES/torch.json" copy
    same "$(totals "$FIXTURES/torch.json" copy)" "$(totals copy)"
}

@test "a .nsys-rep is exported in private, by name or from a pipe" {
    export_sqlite export.db
    stand_in_for_nsys "grep -q Tegra \"\$6\" && echo progress && cp '$PWD/export.db' \"\$5\""
    same "$(totals 'a; b.nsys-rep')" "$(totals export.db)"
    same "$(gzip <'a; b.nsys-rep' | totals)" "$(totals export.db)"
    same "$(ls -A tmp)" ''
}

@test "a failing or missing nsys is reported" {
    stand_in_for_nsys 'echo "Exportation error: bad magic" >&2; exit 3'
    refused 'nsys export failed (exit status 3): Exportation error: bad magic' 'a; b.nsys-rep'
    run -1 env PATH="$BUILD/bin" iohist 'a; b.nsys-rep'
    has "$output" 'nsys export --type sqlite'
    same "$(ls -A tmp)" ''
}

@test "cuda_gpu_trace's rounded megabytes are recovered from its throughput" {
    same "$(rows events layer,op,bytes "$FIXTURES/gputrace.csv")" "$(lines 'cuda|HtoD|4096' 'cuda|DtoH|8' \
        'cuda|HtoD|16383' 'cuda|fill|1024' 'cuda:unified|DtoH|65536')"
    same "$(sed 's/, float/ float/' "$FIXTURES/gputrace.csv" | tr , '\t' | totals)" "$(totals "$FIXTURES/gputrace.csv")"
}

@test "kilobytes have two decimals, and times follow their header" {
    lines 'Start (us),Duration (us),CorrId,Bytes (KB),Throughput (MB/s),Strm,Name' \
        '1.500,4.000,1,57.34,14336.000,7,[CUDA memcpy HtoD]' >trace.csv
    same "$(rows events bytes,start_ns,dur_ns trace.csv)" '57344|1500|4000'
}

@test "sizes beyond recovery are the roundest that fit, and an error if that is far off" {
    lines 'Start (ns),Duration (ns),CorrId,Bytes (MB),Throughput (MBps),Strm,Name' \
        '1,2000000000,1,17179.869,0.000,7,[CUDA memcpy HtoD]' '1,5,2,1.000,,7,[CUDA memcpy HtoD]' \
        '1,5,3,0.000,,7,[CUDA memcpy HtoD]' >trace.csv
    same "$(rows events op,bytes trace.csv)" "$(lines 'HtoD|17179869184' 'HtoD|1000000' 'HtoD|')"
    has "$(iohist trace.csv 2>&1)" csv:mem=B
    iohist -q trace.csv
    echo '1,5,4,0.004,,7,[CUDA memcpy HtoD]' >>trace.csv
    refused 'rounded 1 sizes by more than 0.1 %' trace.csv
}

@test "nvprof's megabytes are binary, and 8192 stays in its bin" {
    same "$(rows events op,bytes,start_ns,dur_ns "$FIXTURES/nvprof.csv")" "$(lines 'HtoD|8192|310250112|2048' \
        'DtoH|1048576|310400000|100000' 'DtoH|32|310600000|1000' 'fill|4|310700000|1000')"
}

@test "each process in nvprof's output has units of its own" {
    { cat "$FIXTURES/nvprof.csv"; sed 's/,MB,/,KB,/' "$FIXTURES/nvprof.csv"; } >two.csv
    same "$(rows events bytes two.csv | sed -n '2p;6p')" "$(lines 1048576 1024)"
    sed 4d "$FIXTURES/nvprof.csv" >unitless.csv
    refused 'row of units is missing' unitless.csv
}

@test "a trace of nsys or PyTorch that starts again is an error" {
    local trace
    for trace in gputrace.csv nsys.json torch.json; do
        cat "$FIXTURES/$trace" "$FIXTURES/$trace" >twice
        refused 'starts again' twice
    done
}
