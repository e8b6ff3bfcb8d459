#!/usr/bin/env bats
# shellcheck disable=SC2154  # bats sets stderr
# likwid-perfctr and perf stat.
load helpers

# group HEADING EVENT_ROW METRIC_ROW...: likwid's CSV for one thread.
group() {
    lines "TABLE,$1,1" 'Event,Counter,HWThread 0' "$2" "TABLE,${1/Raw/Metric},1" 'Metric,HWThread 0,' "${@:3}"
}

@test "likwid: threads add, the longest time counts, and STAT tables do not" {
    same "$(cells name,level,precision,flops,bytes,time_s "$IN/likwid.txt")" \
        "$(lines 'triad|DRAM|fp64|2000000000|32000000000|0.8' 'dgemm|DRAM|fp64|16002000000|1600000000|0.5')"
}

@test "likwid: a thread has its own time, and no share of the socket's bytes" {
    same "$(cells name,flops,bytes,time_s -b thread "$IN/likwid.txt" | head -n 1)" 'triad thread 0|1000000000||0.79'
}

@test "likwid: Zen's channels take the factor that the metrics show" {
    same "$(cells precision,flops,bytes "$IN/likwid.csv")" '|3000000000|12000003072'
}

@test "likwid: CSV as a spreadsheet saves it" {
    clean=$(cells name,flops,bytes,time_s "$IN/likwid.csv")
    same "$(tr ',.' ';,' <"$IN/likwid.csv" | cells name,flops,bytes,time_s)" "$clean"
    same "$(tr , '\t' <"$IN/likwid.csv" | cells name,flops,bytes,time_s)" "$clean"
    same "$(sed 's/,/","/g; s/.*/"&"/' "$IN/likwid.csv" | cells name,flops,bytes,time_s)" "$clean"
}

@test "likwid: other CPUs and cache levels go by the metrics, less their subsets" {
    group 'Group 1 Raw,FLOPS_SP' 'FP_SP_SPEC,PMC0,5,' 'Runtime (RDTSC) [s],2.0000,' \
        'SP [MFLOP/s],1500,' 'AVX SP [MFLOP/s],1000,' 'L2D load data volume [GBytes],4,' \
        'L2 data volume [GBytes],6,' >arm
    same "$(cells level,fp32_flops,bytes arm)" 'L2|3000000000|6000000000'
}

@test "likwid: groups that took turns compare by rate" {
    group 'Group 1 Raw,FLOPS_DP' 'RETIRED_SSE_AVX_FLOPS_ALL,PMC2,8000000000,' 'Runtime (RDTSC) [s],4,' >both
    group 'Group 2 Raw,MEM' 'X,PMC0,1,' 'Runtime (RDTSC) [s],2,' 'Memory data volume [GBytes],16,' >>both
    same "$(cells intensity,gflop_per_s,gb_per_s,accuracy both)" '0.25|2|8|estimate'
}

@test "likwid-mpirun's headings" {
    sed 's/^Region \(.*\), Group 1: .*/Region: \1\nGroup: 1/' "$IN/likwid.txt" >mpirun
    same "$(cells name,flops,bytes mpirun)" "$(cells name,flops,bytes "$IN/likwid.txt")"
}

@test "likwid: a program's own 'Group' and 'Region' lines are not damage" {
    lines 'Group 1: done' 'Region: north' | cat - "$IN/likwid.txt" >log
    same "$(cells name log)" "$(lines triad dgemm)"
    run -1 roofpt < <(head -n 2 log)
    has "$output" 'not recognised'
}

@test "any dialect may follow any other on one pipe" {
    cd "$IN"
    set -- data.txt likwid.* ncu*.csv perf.* rocprof*.csv sde-mix-out.txt stream.txt
    for first; do
        for second; do
            [ "${first:0:4}" != "${second:0:4}" ] || continue
            cells name,flops,bytes "$first" "$second" >>"$BATS_TEST_TMPDIR/apart"
            cat "$first" "$second" | cells name,flops,bytes >>"$BATS_TEST_TMPDIR/joined"
        done
    done
    diff "$BATS_TEST_TMPDIR"/{apart,joined}
}

@test "likwid: a cut region is an error, and the earlier ones are written" {
    head -n 80 "$IN/likwid.txt" >short
    run -1 --separate-stderr cells name short
    same "$output" triad
    has "$stderr" "short:80: likwid's tables for 'dgemm' are cut short"
}

@test "likwid-bench inside likwid-perfctr is only a ceiling, and is named as the source" {
    cat "$IN/likwid-bench.txt" "$IN/likwid.txt" >both
    same "$(cells name,gflop_per_s,peak_gflop_per_s,peak_source both)" \
        "$(lines 'triad|2.5|60|both' 'dgemm|32.004|60|both')"
}

@test "perf: widths, MiB, and the share of time counted, which does not scale again" {
    same "$(cells name,flops,bytes,time_s,counted_pct,accuracy "$IN/perf.txt")" \
        './solver 4096|8010000000|34359738368|1.250000001|74.99|estimate'
}

@test "perf: any locale" {
    clean=$(cells flops,bytes,time_s,counted_pct "$IN/perf.txt")
    for separator in . "'" ' ' $'\xe2\x80\xaf'; do
        sed -E "s/,/@/g; s/([0-9])\.([0-9])/\1,\2/g; s/@/$separator/g" "$IN/perf.txt" >localised
        same "$(cells flops,bytes,time_s,counted_pct localised)" "$clean"
    done
    same "$(lines '1,50,MiB,uncore_imc/cas_count_read/,9,100,00,,' '0,50,MiB,uncore_imc/cas_count_write/,9,100,00,,' |
        cells bytes)" 2097152
}

@test "perf: raw memory counts are cache lines, over all controllers" {
    same "$(perf_report '1 uncore_imc_0/cas_count_read/' '2 uncore_imc_1/cas_count_read/' \
        '3 uncore_imc_0/cas_count_write/' | cells bytes)" 384
}

@test "perf: core types add; an event listed twice and AMD's sub-events do not" {
    same "$(perf_report '5 cpu_core/fp_ret_sse_avx_ops.all/u' '7 cpu_atom/fp_ret_sse_avx_ops.all/u' \
        '5 cpu_core/fp_ret_sse_avx_ops.all/u' '3 fp_ret_sse_avx_ops.mac_flops' | cells flops)" 12
}

@test "perf: the events of -M GFLOPs" {
    same "$(perf_report '1 FP_ARITH_INST_RETIRED.SCALAR' '1 FP_ARITH_INST_RETIRED.128B_PACKED_DOUBLE' \
        '1 FP_ARITH_INST_RETIRED.4_FLOPS' '1 FP_ARITH_INST_RETIRED.256B_PACKED_SINGLE' |
        cells flops,accuracy)" '15|exact'
}

@test "perf: a width that was left out makes a bound, and one that did not count an empty cell" {
    perf_report '10 fp_arith_inst_retired.scalar_double:u' >some
    same "$(cells flops,accuracy some)" '10|at_least'
    has "$(roofpt some 2>&1)" '256b_packed_double was not collected'
    perf_report '10 fp_arith_inst_retired.scalar_double' '<not counted> fp_arith_inst_retired.256b_packed_double' >some
    same "$(cells flops,fp64_flops,time_s some)" '||2'
    has "$(roofpt some 2>&1)" '256b_packed_double was not counted'
}

@test "perf: intervals add, in every form" {
    same "$(cells flops,time_s "$IN/perf.csv")" '9000000000|2'
    same "$(lines '#  time  counts unit events' ' 1.000000000 4,000 fp_ret_sse_avx_ops.all' 'step 1 done' \
        ' 1.500000000 2,000 fp_ret_sse_avx_ops.all' | cells flops,time_s)" '6000|1.5'
}

@test "perf: -x with -r and duration_time; joined files are repeats" {
    lines '6000;;fp_ret_sse_avx_ops.all;0.40%;1000;100.00;;' '500000000;ns;duration_time;0.10%;1000;100.00;;' >run
    same "$(cat run run | cells flops,time_s)" "$(lines '6000|0.5' '6000|0.5')"
}

@test "perf: -j, also as jq leaves it" {
    same "$(cells flops,time_s "$IN/perf.json")" '3000000000|0.5'
    need jq
    same "$(jq -S . "$IN/perf.json" | cells flops,time_s)" '3000000000|0.5'
    same "$(jq -s . "$IN/perf.json" | cells flops,time_s)" '3000000000|0.5'
}

@test "perf: CPUs and sockets add, or are listed apart" {
    perf_report 'CPU0 5 fp_ret_sse_avx_ops.all' 'CPU1 7 fp_ret_sse_avx_ops.all' >cpus
    same "$(cells flops cpus)" 12
    same "$(cells name,flops -b thread cpus)" "$(lines './app on CPU0|5' './app on CPU1|7')"
    same "$(lines 'S0,16,5,,fp_ret_sse_avx_ops.all,9,100.00,,' 'S1,16,7,,fp_ret_sse_avx_ops.all,9,100.00,,' | cells flops)" 12
}

@test "perf: a cut report, a cut interval and a damaged row" {
    run -1 --separate-stderr roofpt < <(head -n 6 "$IN/perf.txt")
    same "$output" ''
    run -1 --separate-stderr cells flops,time_s < <(head -n 5 "$IN/perf.csv")
    same "$output" '4000000000|1'
    run -1 --separate-stderr roofpt < <(sed 's/5000000000/5000x00000/' "$IN/perf.csv")
    same "$output" ''
    has "$stderr" ':5: '
}

@test "rows of numbers are not taken for perf's" {
    run -1 roofpt <<<'1,apples,red,5,3,,'
    has "$output" 'not recognised'
}

@test "perf: the summary of intervals is not a second run" {
    event=fp_ret_sse_avx_ops.all
    rows=("1.000000000,100,,$event,1000,100.00,," "2.000000000,200,,$event,1000,100.00,,")
    same "$(lines "${rows[@]}" "300,,$event,2000,100.00,," | cells flops,time_s --sum)" '300|2'
    same "$(lines "${rows[@]}" "700,,$event,2000,100.00,," | cells flops)" "$(lines 300 700)"
    rows=('#  time  counts unit events' "1.000000000 100 $event" "1.900000000 200 $event")
    same "$({ lines "${rows[@]}" && perf_report "300 $event"; } | cells name,flops,time_s)" './app|300|2'
    same "$({ lines "${rows[@]}" && perf_report "700 $event"; } | cells name,flops)" "$(lines 'perf|300' './app|700')"
}

@test "perf: the memory controllers of AMD, and of Intel with subchannels" {
    same "$(perf_report '10 umc_cas_cmd.rd' '5 umc_cas_cmd.wr' '15 umc_cas_cmd.all' | cells bytes)" 960
    same "$(perf_report '1.00 MiB uncore_imc/cas_count_'{read,write}_sch{0,1}/ | cells bytes)" 4194304
}

@test "perf: only multiplexed FLOP events make an estimate" {
    same "$(perf_report '8 fp_ret_sse_avx_ops.all' '5 umc_cas_cmd.all (50.00%)' | cells accuracy)" exact
    same "$(perf_report '8 fp_ret_sse_avx_ops.all (50.00%)' | cells accuracy)" estimate
}

@test "perf: user and kernel counts add, but not to the count of both" {
    event=fp_ret_sse_avx_ops.all
    same "$(perf_report "90 $event:u" "10 $event:k" | cells flops)" 100
    same "$(perf_report "90 $event:u" "101 $event" "10 cpu/$event/k" | cells flops)" 101
}

@test "perf: the events of other CPUs are weighed" {
    zen=fp_ret_sse_avx_ops
    while read -r expected events; do
        # shellcheck disable=SC2086
        same "$events $(perf_report "$(printf '1 %s\n' $events)" | cells precision,flops,bytes,accuracy)" "$events $expected"
    done <<EOF
fp64|2||exact $zen.scalar_double_flops $zen.packed_double_flops
fp64|4||exact $(echo $zen.dp_{add_sub,mult,div,mult_add}_flops)
|1||exact $zen.all $zen.scalar_double_flops
|1||at_least $zen.all $zen.bfloat16_flops
|74||exact $(echo fp_arith_inst_retired.{scalar,128b_packed_double,4_flops,8_flops} fp_arith_inst_retired2.{{complex_,}scalar,{128,256,512}b_packed}_half)
fp32|1||exact fp_flops_retired.fp32
|15||exact $(echo pm_{1,2,4,8}flop_cmpl)
|2||at_least fp_fixed_ops_spec fp_scale_ops_spec
fp64|8||exact $(echo cpu_core/fp_arith_inst_retired.{scalar,128b_packed,256b_packed}_double/) cpu_atom/fp_flops_retired.all/
|1||at_least cpu_core/$zen.all/ cpu_atom/cycles/
||256| $(echo unc_m_cas_count_sch{0,1}.{rd,wr})
||256| $(echo unc_mc{0,1}_{rd,wr}cas_count_freerun)
||512| $(echo dram_channel_data_controller_{0..7})
||256|at_least $(echo dram_channel_data_controller_{0..3})
||256|at_least $(echo local_processor_{read,write}_data_beats_cs{0,11})
||33| nvidia_scf_pmu_0/cmem_rd_data/ nvidia_scf_pmu_0/cmem_wr_total_bytes/
EOF
}

@test "perf: an event that cannot be weighed is named, and spoils exact unless another holds its work" {
    for event in exe.amx_busy fp_arith_inst_retired2.512bit_packed_bf16 fp_ret_x87_fp_ops.all; do
        run -0 roofpt -f accuracy < <(perf_report '8 fp_flops_retired.all' "5 $event")
        has "$output" "$event shows work that cannot be turned into FLOPs"
        has "$output" at_least
    done
    same "$(perf_report '8 fp_flops_retired.all' '0 exe.amx_busy' '5 fp_arith_inst_retired.vector' | cells accuracy)" exact
    has "$(perf_report '5 unc_m_cas_count.rd_reg' | roofpt 2>&1)" 'rd_reg shows work that cannot be turned into bytes'
}

@test "perf: -x with a padded separator" {
    same "$(lines ' 1.000000000 ;CPU0 ;5 ; ;fp_ret_sse_avx_ops.all ;1000 ;100,00 ; ;' | cells flops,time_s)" '5|1'
}

# metrics GROUP EVENT_ROWS METRIC,VALUE...: a run of one second.
metrics() {
    local rows=("${@:3}")
    group "Group 1 Raw,$1" "${2//;/$'\n'}" 'Runtime (RDTSC) [s],1,' "${rows[@]/%/,}"
}

@test "likwid: Arm, POWER, Knights Landing and partial groups, each at likwid's own figure" {
    while IFS=@ read -r expected name events rows; do
        IFS=';' read -ra rows <<<"$rows"
        same "$name $(metrics "$name" "$events" "${rows[@]}" | cells level,precision,flops,bytes,accuracy)" "$name $expected"
    done <<EOF
|fp64|9000000||at_most@FLOPS_DP@FP_DP_FIXED_OPS_SPEC,PMC3,1000000;FP_DP_SCALE_OPS_SPEC,PMC4,2000000@DP (FP) [MFLOP/s],1;DP (FP+SVE128) [MFLOP/s],3;DP (FP+SVE512) [MFLOP/s],9
||3000000||at_most@MEM_DP@FP_FIXED_OPS_SPEC,PMC2,1000000;FP_SCALE_OPS_SPEC,PMC3,2000000@FP rate [MFLOP/s],3;SVE FP rate [MFLOP/s],2
||4000000||estimate@FLOPS_VSX@PM_VECTOR_FLOP_CMPL,PMC3,1000000@SP [MFLOP/s] (assumed),8;DP [MFLOP/s] (assumed),4
|fp64|5000000||estimate@FLOPS_DP@VFP_SPEC,PMC2,1000000@DP [MFLOP/s],5;NEON DP [MFLOP/s],4
||2000000||at_least@FLOPS_X87@X87_OPS_RETIRED_ANY,PMC0,2000000@X87 [MFLOP/s],2
MCDRAM|||2000000000|@HBM@EDC_RPQ_INSERTS,EDBOX0C0,1@Memory read data volume [GBytes],1.5;Memory data volume [GBytes],2
L2|||3000000000|@L2@L1D_CACHE_WB,PMC3,1@L1D<-L2 load data volume [GBytes],2;L1<->L2 data volume [GBytes],3
L3|||2000000000|at_least@L3@PM_X,PMC3,1@L3D load data volume [GBytes],2
||||@MEM@DATA_FROM_LOCAL_DRAM_CHANNEL,DFC0,-@Memory data volume [GBytes],0
||||@MEM@CAS_COUNT_RD,MBOX0C0,0;CAS_COUNT_WR,MBOX0C1,0@Memory data volume [GBytes],0
||||@FLOPS_DP@RETIRED_SSE_AVX_FLOPS_ALL,PMC2,-@DP [MFLOP/s],0
EOF
}

@test "likwid: Zen 3's two halves of the channels add" {
    metrics MEM1 DRAM_CHANNEL_0,DFC0,15625000 'Memory data volume (channels 0-3) [GBytes],1' >low
    metrics MEM2 DRAM_CHANNEL_4,DFC0,31250000 'Memory data volume (channels 4-7) [GBytes],2' >high
    metrics FLOPS_DP RETIRED_SSE_AVX_FLOPS_ALL,PMC2,6000000000 >flops
    for order in 'flops low high' 'high flops low'; do
        # shellcheck disable=SC2086
        same "$(cells bytes,intensity,accuracy $order)" '3000000000|2|exact'
    done
    same "$(cells bytes,accuracy flops low)" '1000000000|at_least'
    has "$(roofpt flops low 2>&1)" '-g MEM2'
    same "$(cat low low | cells bytes)" "$(lines 1000000000 1000000000)"
}

@test "likwid: a note advises only a group that the CPU has, and that was not just run" {
    advice() { { echo "CPU type:	$1" && metrics "${@:2}"; } | roofpt 2>&1; }
    flops=(FLOPS_DP 'RETIRED_SSE_AVX_FLOPS_ALL,PMC2,6')
    has "$(advice 'AMD K19 (Zen3) architecture' "${flops[@]}")" '-g MEM1 and -g MEM2,'
    has "$(advice 'AMD K19 (Zen4) architecture' "${flops[@]}")" '-g MEM,'
    has "$(advice 'Intel Core IvyBridge processor' "${flops[@]}")" '-g L3,'
    has "$(advice 'A new one' "${flops[@]}")" 'likwid-perfctr -a'
    has "$(advice 'Intel Xeon Haswell EN/EP/EX processor' MEM X,DFC0,-)" '-g FLOPS_AVX,'
    lacks "$(advice 'AMD K19 (Zen4) architecture' MEM X,DFC0,-)" '-g MEM'
}

@test "likwid: runs on different CPUs are not joined" {
    { echo 'CPU type:	Intel Icelake SP processor' && metrics MEM X,PMC0,1 'Memory data volume [GBytes],1'; } >intel
    { echo 'CPU type:	AMD K19 (Zen4) architecture' && metrics FLOPS_DP RETIRED_SSE_AVX_FLOPS_ALL,PMC2,6; } >amd
    same "$(cells flops,bytes amd intel)" "$(lines '6|' '|1000000000')"
}

@test "likwid: a short region's time has the digits of its metrics" {
    for runtime in 1.400000e-06 0; do
        lines 'TABLE,Region short,Group 1 Raw,FLOPS_DP,3' 'Region Info,Core 3,' 'RDTSC Runtime [s],0.000001,' \
            'Event,Counter,Core 3' 'RETIRED_SSE_AVX_FLOPS_ALL,PMC2,1400' 'TABLE,Region short,Group 1 Metric,FLOPS_DP,2' \
            'Metric,Core 3,' "Runtime (RDTSC) [s],$runtime," 'DP [MFLOP/s],1000.0000,' >short
        same "$(cells gflop_per_s short)" 1
    done
}

@test "perf: an event counts once under two spellings, and so does a part of it" {
    local again
    for again in unc_m_cas_count.rd 'UNC_M_CAS_COUNT.RD [uncore_imc_1]' uncore_imc_0/cas_count_read/; do
        printf '%s,,%s,1000,100.00,,\n' 100 uncore_imc/cas_count_read/ 100 "$again" \
            30 uncore_imc_0/cas_count_write/ 20 uncore_imc_1/cas_count_write/ \
            20 'unc_m_cas_count.wr [uncore_imc_1]' 7 fp_ret_sse_avx_ops.all:u \
            7 cpu/fp_ret_sse_avx_ops.all/u 2 fp_ret_sse_avx_ops.all:k >counts
        same "$(roofpt -qH -f flops,bytes counts)" $'9\t9600'
    done
}
