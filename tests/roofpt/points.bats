#!/usr/bin/env bats
# shellcheck disable=SC2154  # bats sets stderr
# Joining, adding, ceilings and verdicts.
load helpers

# table FILE ROW...
table() {
    lines name,flops,bytes,time_s "${@:2}" >"$1"
}

@test "FLOPs and bytes from two runs join, each rate over its own time" {
    same "$(cells intensity,gflop_per_s,time_s,bytes_time_s "$IN/likwid.csv")" '0.249999936|6|0.5|0.64'
    near "$(cells gb_per_s "$IN/likwid.csv")" 18.75
}

@test "partial runs pair off in order, and complete ones stay apart" {
    table f1 k,10,,1
    table f2 k,20,,2
    table b1 k,,100,1
    table b2 k,,200,2
    for order in 'f1 b1 f2 b2' 'f1 f2 b1 b2' 'b1 b2 f1 f2'; do
        # shellcheck disable=SC2086
        same "$(cells flops,bytes $order)" "$(lines '10|100' '20|200')"
    done
    same "$(cat f1 b1 f2 | cells flops,bytes)" "$(lines '10|100' '20|')"
    table whole k,11,99,3
    same "$(cells flops,bytes,time_s f1 whole)" "$(lines '11|99|3' '10||1')"
    lacks "$(roofpt f1 whole 2>&1)" 'no bytes'
    table again k,12,98,4
    same "$(cells flops whole again)" "$(lines 11 12)"
}

@test "runs that count different precisions join; a count of all precisions is never added to them" {
    lines name,fp64_flops,time_s k,4000000000,1 >double
    lines name,fp32_flops,time_s k,2000000000,2 >single
    same "$(cells flops,gflop_per_s double single)" '6000000000|5'
    table any k,6000000000,,1
    same "$(cells flops double any)" "$(lines 4000000000 6000000000)"
}

@test "--sum adds times, and --ranks takes the longest" {
    table runs k,10,100,1 k,30,100,4
    same "$(cells flops,bytes,time_s,intensity --sum runs)" '40|200|5|0.2'
    same "$(cells flops,bytes,time_s --ranks runs)" '40|200|4'
    run -2 roofpt --sum --ranks runs
}

@test "a sum that one run cannot complete is unknown" {
    table runs k,10,100,1 k,,100,
    same "$(cells flops,bytes,time_s --sum runs)" '|200|'
}

@test "ranks' points merge to what one process reads" {
    histogram '*mem-read-8 10' '*elements_fp_double_2 5' >rank0
    histogram '*mem-write-4 5' '*elements_fp_single_1 7' >rank1
    same "$({ roofpt -q rank0 && roofpt -q rank1; } | roofpt --ranks --time 2)" "$(roofpt --time 2 rank0 rank1)"
}

@test "--name joins different tools, so perf can time an SDE run" {
    perf_report '1 cycles' >native
    near "$(cells gflop_per_s --name solver "$IN/sde-mix-out.txt" native)" 8
}

@test "--time is not given to regions" {
    run -0 roofpt -f time_s --time 9 "$IN/likwid.txt"
    has "$output" '--time is the time of a whole run'
    has "$output" 0.8
}

@test "memory-bound below the ridge, compute-bound above" {
    same "$(cells name,ridge,roof_pct,bound "$IN/likwid.txt" "$IN/roofline.json")" \
        "$(lines 'triad|1.28|80|memory' 'dgemm|1.28|50.00625|compute')"
}

@test "SDE gets no verdict from a DRAM roof, and is told why" {
    set -- --time 1.2 --peak 64 "$IN/sde-mix-out.txt" "$IN/stream.txt"
    same "$(cells peak_gb_per_s,roof_pct,bound "$@")" '||'
    has "$(roofpt "$@" 2>&1)" 'no verdict at L1'
    same "$(cells bound --bandwidth l1=400 "$@")" memory
}

@test "a point above its roof gets a warning, and options replace the ceiling" {
    table fast k,1000000000,2021970000000,1
    lines kind,name,value bandwidth,HBM,665.6 >roofs
    has "$(roofpt fast roofs 2>&1)" 'above its DRAM roof, at 303.8 %'
    lacks "$(roofpt --bandwidth 3200 fast roofs 2>&1)" above
    same "$(cells bandwidth_source --bandwidth 3200 fast roofs)" 'command line'
}

@test "the peak is that of the dominant precision, and is not guessed" {
    lines name,fp64_flops,fp32_flops,bytes,time_s k,1,9,1,1 >mixed
    same "$(cells precision,peak_gflop_per_s mixed "$IN/roofline.json")" 'fp32|128'
    same "$(cells precision,peak_gflop_per_s --precision double mixed "$IN/roofline.json")" 'fp64|64'
    same "$(cells peak_gflop_per_s,bound mixed "$IN/roofs.tsv")" '|'
    same "$(cells peak_gflop_per_s --peak fp32=5 --peak 7 mixed)" 5
    same "$(cells peak_gflop_per_s "$IN/likwid.csv" "$IN/roofs.tsv")" 64
    has "$(roofpt "$IN/likwid.csv" "$IN/roofline.json" 2>&1)" --precision
}

@test "no FLOPs is memory-bound, and no bytes has no intensity" {
    table edges copy,0,25000000000,1 registers,32000000000,0,1
    same "$(cells intensity,roof_pct,bound edges "$IN/roofs.tsv" --precision fp64)" "$(lines '0|50|memory' '|50|compute')"
}

@test "each ceiling source" {
    roofs() { cells kind,name,value -s roofs "$IN/$1" | paste -sd ' '; }
    same "$(roofs roofline.json)" 'bandwidth|L1|400 bandwidth|L2|200 bandwidth|DRAM|50 peak|fp64|64 peak|fp32|128'
    same "$(roofs stream.txt)" 'bandwidth|DRAM|48'
    same "$(roofs likwid-bench.txt)" 'peak|fp64|60 bandwidth|DRAM|45'
    same "$(roofs roofline.csv)" 'bandwidth|DRAM|1400 bandwidth|L2|5000 peak|fp32|21000 peak|fp64|20000 peak|matrix_fp64|40000 peak|matrix_int8|160000'
    same "$(roofs babelstream.csv)" 'bandwidth|DRAM|46'
    same "$(roofs data.txt)" 'bandwidth|L2|4000 bandwidth|DRAM|900 peak|FMA|7000 peak|No-FMA|3500'
}

@test "a ceiling's label may have other words around its level or precision" {
    same "$(echo '{"empirical": {"gbytes": {"data": [["STREAM HBM", 9]]}, "gflops": {"data": [["Peak SP FMA", 8]]}}}' |
        cells name -s roofs)" "$(lines DRAM fp32)"
}

@test "likwid-bench's level is not guessed for a size that may be in a cache" {
    sed 's/\t2000000000$/\t60000000/; s/\t1000000000$/\t30000000/' "$IN/likwid-bench.txt" >between
    same "$(cells name -s roofs between)" fp64
    has "$(roofpt between 2>&1)" '--bandwidth LEVEL=45'
}

@test "likwid-bench's level holds on any CPU" {
    while read -r all each level; do
        sed "s/\t1000000000$/\t$each/; s/\t2000000000$/\t$all/" "$IN/likwid-bench.txt" >sized
        same "$all $(cells name -s roofs sized | paste -sd +)" "$all $level"
    done <<EOF
64000 64000 fp64
200000 200000 fp64+L2
500000 500000 fp64
2000000 2000000 fp64
8000000 4000000 fp64+L3
512000000 4000000 fp64
2000000000 8000000 fp64
1000000000 20000000 fp64+DRAM
EOF
}

@test "benchmarks are points only on request" {
    same "$(cells name "$IN/stream.txt")" ''
    same "$(cells name,gflop_per_s,roof_pct --benchmarks "$IN/stream.txt")" 'Triad|4|100'
}

@test "NERSC's points have rates but no counts, and lie under their own file's roofs" {
    same "$(cells name,level,flops,gflop_per_s,roof_pct,bound "$IN/data.txt" "$IN/roofline.csv")" "$(lines \
        'naive|L2||1800|36|memory' 'naive|DRAM||1800|80|memory' \
        'tiled, unrolled|L2||4200|60|compute' 'tiled, unrolled|DRAM||4200|60|compute')"
}

@test "NERSC: HBM beside DDR is a level of its own, and uneven lines are an error" {
    same "$(lines 'memroofs 400 90' "mem_roof_names 'HBM' 'DDR'" | cells name -s roofs)" "$(lines MCDRAM DRAM)"
    run -1 roofpt < <(sed 's/^AI_L2.*/AI_L2 1.25/' "$IN/data.txt")
    has "$output" '1 intensities at L2, but 2'
}

@test "any table: other names and units, exponents, and a bad row among good ones" {
    same "$(cells name,flops,bytes,time_s "$IN/kernels.csv")" \
        "$(lines 'spmv|2000000000|16000000000|0.4' 'fft|12000000000|4000000000|0.25')"
    table bad a,-1,1,1 b,1,1,1
    run -1 --separate-stderr cells name bad
    same "$output" b
    has "$stderr" 'bad:2: '
}

@test "points and roofs read back unchanged, in every format" {
    cd "$IN"
    for format in tsv csv json; do
        for file in *.*; do
            same "$(roofpt -q -o $format -s roofs "$file" roofs.tsv | roofpt -s roofs)" \
                "$(roofpt -q -s roofs "$file" roofs.tsv)"
        done
        set -- --time 1.2 data.txt kernels.csv likwid.* ncu*.csv perf.txt rocprof*.csv sde-mix-out.txt roofline.json
        same "$(roofpt -q -o $format "$@" | roofpt -q)" "$(roofpt -q "$@")"
    done
}

@test "bad options" {
    for option in --time=0 --peak=fast=1 --bandwidth=L9=1 --precision=int --by=colour '-osde -sroofs'; do
        # shellcheck disable=SC2086
        run -2 roofpt $option </dev/null
    done
}

@test "a sum has every run, also one that counted no bytes" {
    table rank0 k,10,100,1
    table rank1 k,20,,2
    table rank2 k,30,,4
    same "$(cells level,flops,bytes,time_s --ranks rank?)" 'DRAM|60|100|4'
    same "$(cells level,flops,bytes,time_s --sum rank?)" 'DRAM|60||7'
    lines name,flops,l2_bytes,time_s k,10,100,1 >rank0
    same "$(cells level,flops,bytes --ranks rank?)" 'L2|60|'
}

@test "--time is not given to each of a table's kernels" {
    table two a,10,100, b,20,100,
    same "$(cells name,time_s --time 2 two)" "$(lines 'a|' 'b|')"
    table one a,10,100,
    same "$(cells time_s --time 2 one)" 2
}

@test "any table: every documented column is enough, and rates give what a row lacks" {
    same "$(lines region,flops,time_ms k,10,500 | cells name,flops,time_s)" 'k|10|0.5'
    same "$(lines kernel,l2_bytes,time_ms k,10,500 | cells level,bytes)" 'L2|10'
    same "$(lines name,gflop_per_s,bytes,time_s k,3,100,2 | cells flops,bytes)" '6000000000|100'
    same "$(lines name,flops,intensity k,100,0.25 | cells flops,bytes,time_s)" '100|400|'
    same "$(lines name,flops,gb_per_s,time_s k,100,2,0.5 | cells bytes)" 1000000000
}

@test "a ceiling's unit is honoured" {
    same "$(lines kind,name,value,unit peak,fp64,2.4,TFLOP/s bandwidth,DRAM,205000,MB/s bandwidth,L2,1,GiB/s |
        cells value -s roofs)" "$(lines 2400 205 1.07374182)"
    for unit in Gb/s GFLOP/s GB/cycle fast; do
        run -1 roofpt -s roofs < <(lines kind,name,value,unit bandwidth,DRAM,1,$unit)
        has "$output" "the unit '$unit'"
    done
}

@test "STREAM's variants: other units, and a rate alone" {
    same "$(lines 'Function    GBytes/sec  Min (sec)' 'Triad 1.5 0.1' | cells value -s roofs)" 1.5
    same "$(lines 'Function    MiBytes/sec  Min (sec)' 'Triad 1000 0.1' | cells value -s roofs)" 1.048576
    same "$(lines 'Function      Rate (MB/s) ' 'Triad:  2000.0' | cells value -s roofs)" 2
}

@test "likwid-bench: a half-precision peak is not double's" {
    same "$(sed 's/peakflops/&_hp/' "$IN/likwid-bench.txt" | cells name -s roofs)" "$(lines fp16 DRAM)"
}

@test "NERSC: an unknown line does not lose the points, and an unknown level is an error" {
    same "$(sed '/^FLOPS/i title Kernels' "$IN/data.txt" | roofpt -q)" "$(roofpt -q <"$IN/data.txt")"
    run -1 roofpt < <(sed 's/^AI_L2/AI_L9/' "$IN/data.txt")
    has "$output" "'L9' is not a memory level"
}

@test "integer and sparse work have peaks of their own" {
    lines kind,name,value peak,int8,9000 'peak,INT4 Tensor,18000' peak,FMA,10 >roofs
    lines name,precision,flops,time_s a,fp64,1,1 b,matrix_fp16,1,1 c,matrix_int4,1,1 d,matrix_bf16_sparse,1,1 >work
    same "$(cells peak_gflop_per_s work roofs | paste -sd '|')" '10||18000|'
    same "$(cells peak_gflop_per_s --peak matrix=5 --peak matrix_bf16=6 work | paste -sd '|')" '|5||'
    same "$(cells name -s roofs roofs)" "$(lines int8 matrix_int4 FMA)"
}

@test "any table: HBM is main memory, unless there is DRAM too" {
    same "$(lines test,flops,hbm_bytes a,1,2 | cells name,level,bytes)" 'a|DRAM|2'
    same "$(lines flops,hbm_bytes,dram_bytes 1,2,3 | cells level,bytes)" "$(lines 'MCDRAM|2' 'DRAM|3')"
}

@test "runs of one name that did different work are not joined" {
    table flops k,10,,1
    table bytes k,,100,7
    same "$(cells flops,bytes flops bytes)" "$(lines '10|' '|100')"
    has "$(roofpt flops bytes 2>&1)" "runs of 'k' whose times differ are not joined"
    same "$(cells flops,bytes --name k flops bytes)" '10|100'
    lines name,fp64_flops,fp32_flops,time_s k,50,1,1 >other
    lines name,fp64_flops,bytes,time_s k,10,100,1 >whole
    same "$(cells flops whole other)" "$(lines 10 51)"
}

@test "hosts and ranks stay apart, read back, and add on request" {
    event=fp_ret_sse_avx_ops.all
    { perf_report "5 $event" | sed 's/^/1: /' && perf_report '1 umc_cas_cmd.all' | sed 's/^/0: /'; } >first
    { perf_report "7 $event" | sed 's/^/0: /' && perf_report '2 umc_cas_cmd.all' | sed 's/^/1: /'; } >second
    same "$(cells rank,flops,bytes first)" "$(lines '0||64' '1|5|')"
    same "$(roofpt -q first second | cells rank,flops,bytes)" "$(lines '0|7|64' '1|5|128')"
    same "$(cells rank,flops,bytes --ranks first second)" '|12|192'
    { perf_report "5 $event" | sed 's/^/node1: /' && perf_report '1 umc_cas_cmd.all' | sed 's/^/node2: /'; } >hosts
    same "$(cells host,flops,bytes hosts)" "$(lines 'node1|5|' 'node2||64')"
}

@test "a precision with units of its own binds when it is the busiest" {
    lines name,fp64_flops,fp32_flops,matrix_flops,bytes,time_s k,9e9,20e9,0,1,1 t,0,5e9,50e9,1,1 >mixed
    set -- --bandwidth 1 --peak matrix=100
    same "$(cells precision,roof_pct "$@" --peak fp64=10 --peak fp32=640 mixed)" "$(lines 'fp64|90' 'matrix|50')"
    same "$(cells precision,roof_pct "$@" --peak fp64=50 --peak fp32=100 mixed | head -n 1)" 'fp32|29'
}

@test "any table: units in a column, the header or the cell, and none guessed" {
    while IFS=' ' read -r expected header row; do
        same "$header $(lines "$header" "$row" | cells flops,bytes,time_s)" "$header $expected"
    done <<EOF
5|7|0.4 name,flops,bytes,time,unit a,5,7,400,ms
5|7|0.000002 name,flops,bytes,Time(µs) a,5,7,2
5|2048|0.00000164 name,flops,bytes,duration a,5,2 KiB,1.640 us
5|7| name,flops,bytes,duration a,5,7,3
5|3000000|3723 name,flops,bytes(MB),elapsed a,5,3,1:02:03
EOF
    same "$(lines name,flops,time ,,ms a,5,400 | cells time_s)" 0.4
}

@test "any table: a row that sums up the others is no point, but a region may be called total" {
    while read -r expected rows; do
        # shellcheck disable=SC2086
        table kernels $rows
        same "$rows $(cells name kernels | paste -sd +)" "$rows $expected"
    done <<EOF
a+b a,10,100,1 b,30,100,1 Total,40,200,2
a+b Total,40,200,2 a,10,100,1 b,30,100,1
a+b a,10,100,1 b,30,100,1 Sum,40,200, Mean,20,100,1
a+b a,10,100,1 b,30,100,1 ,40,200,2
a+b+total a,10,100,1 b,30,100,1 total,70,900,3
total+a+b total,70,900,3 a,10,100,1 b,30,100,1
copy+scale+add+Triad2 copy,0,16,1 scale,1,16,1 add,1,24,1 Triad2,2,24,1
EOF
    table kernels a,10,100,1 b,30,100,1 Total,40,200,2
    has "$(roofpt kernels 2>&1)" 'kernels:4: note: this row sums up the others'
    same "$(cells flops --name all --sum kernels)" 40
    same "$(roofpt -q <(head -n 3 kernels) <(sed 2,3d kernels) | cells name | paste -sd +)" a+b+Total
}

@test "without ceilings, a note says which command measures them" {
    has "$(roofpt "$IN/likwid.txt" 2>&1)" 'likwid-bench -t peakflops'
    has "$(roofpt "$IN/ncu.csv" 2>&1)" 'ncu --set roofline'
    has "$(roofpt "$IN/rocprof.csv" 2>&1)" 'rocprof-compute profile --roof-only'
    lacks "$(roofpt "$IN/likwid.txt" "$IN/roofline.json" 2>&1)" ceilings
}

@test "a CPU's ceilings do not judge a GPU, nor a GPU's a CPU" {
    same "$(cells name,peak_gb_per_s "$IN"/{likwid.txt,rocprof.csv,ncu-raw.csv,likwid-bench.txt,roofline.csv} | sort -u)" \
        "$(lines 'axpy(int, double*)|1400' 'dgemm|1400' 'dgemm|45' 'nbody|1600' 'triad|45')"
}
