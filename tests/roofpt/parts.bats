#!/usr/bin/env bats
# Output, messages and status are the same wherever the cuts fall.
load helpers

outcome() {
    roofpt "$@" 2>messages || echo "status $?"
    cat messages
}

agrees() {
    outcome -j 1 "$@" >whole
    for bytes in 64 700 9000; do
        PROFPIPE_PART_BYTES=$bytes outcome -j 8 "$@" >parts
        cmp -s whole parts || fail "$* differs in parts of $bytes" "$(diff whole parts | head)"
    done
}

# Launches whose clocks, times and counts differ, so that sums in another order would show.
ncu_rows() {
    awk -v OFS=, 'BEGIN {
        srand(1)
        print "ID,Process ID,Kernel Name,CC,Metric Name,Metric Unit,Metric Value"
        split("add mul fma", ops, " ")
        for (id = 0; id < 120; id++) {
            launch = id ",7,k" id % 4 ",9.0"
            for (op = 1; op <= 3; op++)
                print launch, "sm__sass_thread_inst_executed_op_f" ops[op] "_pred_on.sum.per_cycle_elapsed,inst/cycle", sprintf("%.2f", 900 * rand())
            print launch, "sm__sass_thread_inst_executed_op_ffma_pred_on.sum.peak_sustained,inst/cycle,8192"
            print launch, "sm__cycles_elapsed.avg.per_second,Ghz", sprintf("%.2f", 1 + rand())
            print launch, "sm__pipe_tensor_cycles_active.avg.pct_of_peak_sustained_active,%", id == 31 ? 40 : 0
            print launch, "dram__bytes.sum,Mbyte", sprintf("%.2f", 50 * rand())
            print launch, "gpu__time_duration.sum,us", sprintf("%.2f", 5 + 300 * rand())
        }
    }'
}

rocprof_rows() {
    awk -v OFS=, -v long="$1" 'BEGIN {
        srand(1)
        n = split("SQ_WAVES FETCH_SIZE WRITE_SIZE SQ_INSTS_VALU_MFMA_MOPS_F16", names, " ")
        print "Dispatch_Id,Kernel_Name,Start_Timestamp,End_Timestamp", \
            long ? "Counter_Name,Counter_Value" : names[1] "," names[2] "," names[3] "," names[4]
        for (id = 1; id < 90; id++) {
            row = id ",k" id % 4 "," id "0000.25," id (1000 + int(8000 * rand())) ".7"
            for (c = 1; c <= n; c++) {
                count = sprintf("%.4f", 1000 * rand())
                if (!long)
                    row = row "," count
                else if (id % 4 || id % 8 == (c > 3) * 4)
                    print row, names[c], count
            }
            if (!long)
                print row
        }
    }'
}

@test "GPU tables: whole, joined, damaged and cut" {
    ncu_rows >ncu
    rocprof_rows 0 >wide
    rocprof_rows 1 >long
    for file in ncu wide long; do
        same "$(cells name $file | wc -l)" 4
        agrees $file
        agrees -s counters $file
        { cat $file $file && sed '50s/,[^,]*$/,x/; 70s/,[^,]*,[^,]*$//' $file | head -n -1; } >rough
        agrees --by launch rough
    done
    agrees -s roofs ncu
    sed 's/^90,/x,/; 0~97s/,[^,]*,[^,]*$/,"/' ncu >unnamed
    agrees unnamed
}

@test "Nsight Compute's raw page, whose units change" {
    for unit in us ms; do
        lines 'ID,Process ID,Kernel Name,dram__bytes.sum,gpu__time_duration.sum' ",,,byte,$unit"
        seq 0 99 | sed 's/.*/&,7,k,1&,2.&5/'
    done >raw
    same "$(cells launches,bytes raw)" "$(lines '100|14050' '100|14050')"
    agrees raw
}

@test "many operands of every dialect" {
    other_rank "$IN/sde-mix-out.txt" >rank1
    for table in points roofs counters findings; do
        agrees -s $table "$IN"/*.* "$IN"/passes/* rank1
    done
    agrees --by process "$IN/sde-mix-out.txt" rank1
}

@test "a log of many reports, of which some are cut, prefixed or of another dialect" {
    for file in likwid.txt likwid.csv perf.txt ncu.txt data.txt masked/profile.txt stream.txt \
        likwid-bench.txt roofline.json; do
        cat "$IN/$file"{,,} && head -n 9 "$IN/$file" && cat "$IN/$file"{,}
        sed 's/^/CPU type: AMD K17 (Zen2) architecture\n/;q' "$IN/$file" && cat "$IN/$file"{,}
    done >log
    sed 's/^/3: /' "$IN/perf.txt" >>log
    agrees --benchmarks log
    agrees -s roofs log
}

@test "SDE's files, whole, cut and repeated" {
    mix=$IN/sde-mix-out.txt
    { cat "$mix" && head -n 60 "$mix" && other_rank "$mix" && cat "$mix"; } >ranks
    same "$(cells flops ranks 2>/dev/null)" 32000002000
    for by in thread function process; do
        agrees --by $by ranks
    done
    agrees -s counters ranks
}

@test "perf's intervals add up alike wherever they are cut" {
    awk 'BEGIN {
        for (t = 1; t <= 40; t++)
            for (cpu = 0; cpu < 3; cpu++) {
                row = sprintf("%d.000000001,CPU%d,", t, cpu)
                print row t ",,fp_ret_sse_avx_ops.all,1000," (t == 17 ? "50.00" : "100.00")
                print row "9,,fp_ret_sse_avx_ops.all,1000,100.00"
                print row "0." t + 10 ",MiB,uncore_imc/data_total/,1000,100.00"
            }
    }' >rows
    same "$(cells flops,bytes,counted_pct rows)" '2460|38377882|50'
    agrees --by thread -s counters rows
    { cat rows && sed '200s/,[^,]*,[^,]*$//' rows && head -n -4 rows; } >rough
    agrees rough
    awk -F, '{ printf "{\"interval\": %s, \"cpu\": \"%s\", \"counter-value\": \"%s\", ", $1, $2, $3
        printf "\"unit\": \"%s\", \"event\": \"%s\"}\n", $4, $5 }' rows >objects
    same "$(cells flops,bytes objects)" '2460|38377882'
    agrees objects
}

@test "long tables are written in parts" {
    { echo name,flops,bytes,time_s && seq 9000 | sed 's/.*/k&,&000,&,1.&/'; } >points
    { echo kind,name,value && seq 12000 | sed 's/^/peak,fp64,/'; } >roofs
    agrees --bandwidth 0.000005 points
    agrees -s roofs roofs
    sed 's/^k[0-9]*/k/' points >one-name
    same "$(cells flops -j 8 one-name)" "$(seq 1000 1000 9000000)"
}
