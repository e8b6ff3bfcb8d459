# shellcheck disable=SC2154  # bats sets stderr
load ../helpers

WEAK=$DATA/profscale/weak
STRONG=$DATA/profscale/strong.csv

# rows [ARGUMENT...]: the table with blanks for tabs, and no header.
rows() {
    profscale -H "$@" | cut -f 1-8 | tr '\t' ' '
}

@test "strong scaling: the total first, then the names that lose most" {
    same "$(profscale "$STRONG" | cut -f 1-8 | tr '\t' ' ')" "name ranks time_s speedup efficiency lost_s lost_pct runs
total 1 84 1 1 0  1
total 2 45 1.86666667 0.933333333 3 100 1
total 4 27 3.11111111 0.777777778 6 100 1
write 1 4 1 1 0  1
write 2 4 1 0.5 2 66.6666667 1
write 4 5 0.8 0.2 4 66.6666667 1
solve 1 80 1 1 0  1
solve 2 41 1.95121951 0.975609756 1 33.3333333 1
solve 4 22 3.63636364 0.909090909 2 33.3333333 1"
}

@test "weak scaling, against the fewest ranks in whatever order they come" {
    printf 'name,ranks,time_s\na,64,25\na,8,20\n' >table
    same "$(rows --weak table | tail -2)" $'a 8 20 1 1 0  1\na 64 25 6.4 0.8 5 100 1'
}

@test "perfect scaling loses nothing" {
    printf 'ranks,time_s\n1,0.3\n3,0.1\n' >table
    same "$(rows table | tail -1)" 'total 3 0.1 3 1 0  1'
}

@test "the total of timers is the slowest rank's, not their sum" {
    same "$(tp2json "$WEAK"/* | rows --weak -f name,ranks,time_s,lost_s | sed -n '4p;8p')" \
        "total 8 1.14 0.328
$(tp2json -H -o tsv -f name,excl_avg "$WEAK"/ranks-[18].out |
            awk '/Halo/ { was = now; now = $2 } END { print "Heat::ExchangeHalo() 8", now, now - was }')"
}

@test "Hatchet lines and every table format give the same result" {
    tp2json "$WEAK"/* | profscale --weak >expected
    for format in tsv csv json; do
        tp2json -o $format "$WEAK"/* | profscale --weak | cmp - expected
    done
    tp2json "$WEAK"/* | jq -S . | profscale --weak | cmp - expected
    for log in "$WEAK"/*; do tp2json <"$log"; done | profscale --weak | cmp - expected
}

@test "repeats give their median, however they are ordered" {
    printf 'name,ranks,time_s\na,1,9\na,1,100\na,1,10\nb,1,1\nb,1,1\nb,1,2\na,2,5\nb,2,1\na,2,7\nb,2,1\n' >table
    same "$(rows -f name,ranks,time_s,runs table)" \
        $'total 1 12 3\ntotal 2 7 2\na 1 10 3\na 2 6 2\nb 1 1 3\nb 2 1 2'
}

@test "runs that all came from standard input stay apart" {
    for log in "$WEAK"/ranks-{1,4,4}.out; do tp2json <"$log"; done >lines
    same "$(rows -f ranks,runs lines | head -2)" $'1 1\n4 2'
}

@test "an absent name is unknown, not 0, and comes last" {
    printf 'name,ranks,time_s\ngone,1,5\na,1,4\na,2,1\nnew,2,3\n' >table
    same "$(rows table | tail -4)" $'gone 1 5 1 1 0  1\ngone 2      0\nnew 1      0\nnew 2 3     1'
}

@test "flushes and regions are not taken for repeats" {
    local logs=("$DATA"/tp2json/{serial-flush,run}.out)
    same "$(tp2json --all-reports --all-regions "${logs[@]}" | profscale -q)" \
        "$(tp2json "${logs[@]}" | profscale)"
}

@test "a region's total is the sum of its timers" {
    near "$(tp2json --region step "$DATA/tp2json/run.out" | rows -q -f time_s | head -1)" 0.9641937
}

@test "the remainder, and a timer called total, get names of their own" {
    printf 'name\tranks\texcl_avg\tremainder\ttotal_max\ntotal\t1\t1\t0\t9\nOther\t1\t2\t0\t9\nOther\t1\t3\t1\t9\n' >table
    same "$(rows -q -f name,time_s table)" $'total 9\ntotal (timer) 1\nOther 2\n(other) 3'
}

@test "a row called total in another table is the total" {
    printf 'name,ranks,time_s\ntotal,1,10\na,1,4\ntotal,2,6\na,2,2\n' >table
    same "$(rows -f name,time_s table | head -2)" $'total 10\ntotal 6'
}

@test "--time, and times that overlap are never added" {
    tp2json -o tsv -f name,ranks,incl_avg "$WEAK"/ranks-[18].out >table
    same "$(rows --weak --time incl_avg -f name,time_s table | head -4)" \
        $'total \ntotal \nmain() 0.812\nmain() 1.14'
}

@test "a column's unit is honoured, and --key names the rows" {
    printf 'phase,step,nodes,wall_ms\nio,a,1,3000\nio,a,2,2000\n' >table
    same "$(rows -k phase,step -t wall_ms --ranks-column nodes -f name,ranks,time_s table | tail -1)" \
        'io a 2 2'
}

@test "a unit may stand in brackets" {
    printf 'Ranks,Time (ms)\n1,40\n' >table
    same "$(rows -q -f time_s table)" 0.04
}

@test "labels name the rows of a foreign table, and remarks do not" {
    printf 'routine,date,ranks,time\nfft,May 1,1,40\nio,May 2,1,2\nfft,May 3,2,20\nio,May 4,2,2\n' >table
    same "$(rows -f name,time_s table | xargs)" 'total 42 total 22 io 2 io 2 fft 40 fft 20'
}

@test "a label of each run, or an id, does not make parts of it" {
    printf 'id,grid,ranks,time\n1,1x1,1,8\n2,1x1,1,10\n3,2x2,4,3\n' >table
    same "$(rows -f name,time_s,runs table | head -2)" $'total 9 2\ntotal 3 1'
}

@test "a total in any letter case is not added to its parts" {
    printf 'name,ranks,time_s\nTOTAL,1,10\na,1,4\n' >table
    same "$(rows -q -f name,time_s table)" $'total 10\na 4'
}

@test "a run that lacks a name has no sum" {
    printf 'name,ranks,time_s\na,1,40\na,1,42\nb,1,40\na,2,30\n' >table
    same "$(rows -f time_s,runs table | head -2)" $'80 1\n 0'
}

@test "runs with other settings are no repeats, though the size may grow with the ranks" {
    printf 'ranks,size,time\n1,10,4\n2,20,5\n' >table
    run -0 profscale --weak table
    echo 2,200,50 >>table
    run -1 --separate-stderr rows -f time_s table
    same "$output" $'4\n5'
    has "$stderr" "table:4: left out: its size is '200', but '20' at table:3"
    run -0 profscale -k size table
}

@test "levels of memory are no repeats, and a call without its op takes no time" {
    printf 'name,level,flops,time_s\na,L1,5,2\na,DRAM,5,2\n' >points
    same "$(rows -q --ranks 1 -f name,runs points)" $'total 0\na L1 1\na DRAM 1'
    printf 'op,name,total_ns\nkernel,gemm,2000000000\nHtoD,,\n' >summary
    same "$(rows -q --ranks 1 -f name,time_s summary)" $'total 2\nkernel gemm 2'
}

@test "time stamps and negative numbers are not times" {
    run -1 profscale --ranks 1 <<<$'host,sample,time_s,busy_cpus\nn1,1,5,2'
    has "$output" 'no run times'
    run -1 profscale <<<$'ranks,time_s\n1,2\n2,-1'
    has "$output" ':3: left out a negative time'
}

@test "tp2json's runs table, with a run that died" {
    { head -n 1 "$WEAK/ranks-1.out" && cat "$WEAK"/ranks-[18].out; } | tp2json -q -s runs >table
    same "$(rows --weak -f name,ranks,time_s table)" $'total 1 0.812\ntotal 8 1.14'
}

@test "an unknown rank count is an error that names --ranks, and the rest is written" {
    tp2json "$WEAK"/ranks-[18].out "$DATA/tp2json/report-file.txt" >lines
    run -1 --separate-stderr rows -f ranks --top 1 lines
    same "$output" $'1\n8\n1\n8'
    has "$stderr" 'lines:3: '
    has "$stderr" --ranks
    same "$(rows -f ranks --ranks 2 lines | head -3)" $'1\n2\n8'
}

@test "--ranks gives each table its count, and must fit" {
    printf 'op\tname\ttotal_ns\nkernel\tgemm\t8000000000\nHtoD\t\t1000000000\n' >one
    printf 'op\tname\ttotal_ns\nkernel\tgemm\t2000000000\nHtoD\t\t1000000000\n' >four
    same "$(rows --ranks 1,4 -f name,efficiency one four | sed -n 'n;p')" \
        $'total 0.75\nHtoD 0.25\nkernel gemm 1'
    run -1 profscale --ranks 1,2,4 one four
    same "$(rows --ranks 8,16,32 -f ranks "$STRONG" | sed 3q | xargs)" '8 16 32'
    run -2 profscale --ranks 1,x one four
}

@test "text has the ten names that lose most, and a pipe has all" {
    awk 'BEGIN { print "name,ranks,time_s"; for (i = 1; i <= 30; i++) print "n" i ",1,1\nn" i ",2," i }' >table
    same "$(rows table | wc -l)" 62
    same "$(rows -o text -q table | wc -l)" 22
    same "$(rows --top 1 -f name table | tail -1)" n30
}

@test "one rank count is a note" {
    run -0 --separate-stderr profscale < <(tp2json "$WEAK/ranks-2.out")
    has "$stderr" 'same rank count'
}

@test "a table without times, a log and a bad number are each explained" {
    run -1 profscale <<<$'name,ranks,bytes\na,1,2'
    has "$output" --time
    run -1 profscale "$WEAK/ranks-1.out"
    has "$output" tp2json
    run -1 profscale <<<$'ranks,time_s\n1,2\n2,fast'
    has "$output" ':3: '
}

@test "AMR-Wind keeps 0.654 at 4096 ranks, and ParallelCopy_finish loses 5.3 of the 10.3 s" {
    need_samples
    tp2json "$SAMPLES"/tinyprofiler/amrwind-23.11-weak-*.out | profscale --weak -H >table
    same "$(awk -F '\t' '$1 == "total" { printf "%s %.4f ", $2, $5 }' table)" \
        '8 1.0000 64 0.9764 512 0.8779 4096 0.6539 '
    same "$(awk -F '\t' '$2 == 4096 && ++n < 4 { printf "%s %.1f ", $1, $6 }' table)" \
        'total 10.3 FabArray::ParallelCopy_finish() 5.3 MLMG::ResNormInf() 1.3 '
}

@test "a damaged Hatchet line is named, and those after it are read" {
    tp2json "$WEAK"/* >lines
    run -1 --separate-stderr rows -f ranks --top 1 < <(sed '2s/"metrics":/"metrics"/' lines)
    same "$(xargs <<<"$output")" '1 4 8 1 4 8'
    has "$stderr" ':2: damaged JSON'
    run -1 profscale < <(sed '3s/"excl_avg":[0-9.]*/"excl_avg":"x"/2' lines)
    has "$output" ":3: 'x' in column excl_avg"
}

@test "the spread of repeats" {
    printf 'ranks,time_s\n1,9\n1,10\n1,11\n2,6\n' >table
    same "$(rows -f time_s,runs,min_s,max_s,spread_pct table)" $'10 3 9 11 10\n6 1 6 6 '
}

@test "runs from standard input are not taken for one another's flushes" {
    printf 'source\trun\treport\tranks\tname\texcl_avg\ttotal_max\n' >table
    printf -- '-\t1\t%s\t2\ta\t%s\t%s\n' 4 8 8 1 9 9 2 1 1 >>table
    same "$(rows -q -f runs table | xargs)" '3 3'
}

@test "a folded timer's loss is the least that it can be, and one that never ran took no time" {
    printf 'ranks,name,excl_avg\n1,a,99\n1,Other,1\n2,a,50\n2,norm,28\n2,Other,1\n' >table
    same "$(rows -f name,time_s,efficiency,lost_s,at_most_s table | sed -n 3,4p)" $'norm    1\nnorm 28  27.5 '
    same "$(grep -v Other table | rows -f name,lost_s | sed -n 4p)" 'norm 28'
}

@test "threads, or any tag, scale as ranks do" {
    printf 'ranks,threads,name,excl_avg\n1,1,a,8\n1,4,a,4\n' >table
    same "$(rows -f ranks,efficiency,over table | sed -n 2p)" '4 0.5 threads'
    for n in 1 8; do tp2json --tag boxes=$((n * 10)) <"$WEAK/ranks-$n.out"; done >lines
    same "$(rows -w -x boxes -f ranks,over lines | sed 2q | xargs)" '10 boxes 80 boxes'
    same "$(rows -f name,ranks,runs,over "$DATA/profdiff/hyperfine.json" | tail -1)" \
        'sort --parallel {threads} -n numbers 2 3 threads'
    same "$(rows -f name,ranks,runs "$DATA/profdiff/gbench.json" | grep Par | xargs)" \
        'Par/1000/real_time 1 3 Par/1000/real_time 2 3'
}

@test "tags pass through, and those that differ on as many ranks make studies of their own" {
    for format in tsv json; do
        for case in a b; do
            tp2json -o $format --tag case=$case --tag commit=f00 --tag rep=$case "$WEAK"/ranks-[18].out
        done >lines
        same "$(rows -w -f name,ranks,runs,case,commit lines | grep ^total | xargs)" \
            'total 1 1 a f00 total 8 1 a f00 total 1 1 b f00 total 8 1 b f00'
    done
    same "$(rows -w --repeats -f runs,case,commit lines | sed 1q)" '2  f00'
}

@test "an unknown setting or a run's parts are never taken for repeats, but outcomes may differ" {
    for rows in 'grid 1,100,10 1,200,40 2,300,5' 'dt 1,0.1,10 1,0.2,5 2,0.1,5 2,0.2,3' 'rank 2,0,5 2,1,6'; do
        tr ' ' '\n' <<<"ranks,${rows/ /,time_s }" >table
        run -1 profscale table
        has "$output" "its ${rows%% *} is"
        run -0 profscale --repeats table
    done
    printf 'ranks,gflops,user_s,time_s\n1,9.8,9,10\n1,9.1,8,12\n2,19.5,9,5\n' >table
    same "$(rows -f time_s,runs table | xargs)" '11 2 5 1'
    printf 'range\top\tname\ttotal_ns\nsetup\tHtoD\tcopy\t3000\nsolve\tHtoD\tcopy\t1000\n' >table
    same "$(rows -q --ranks 1 -f time_s table | sed 1q)" 0.000004
    run -1 profscale --ranks 1 -k op,name table
}

@test "times in any unit, and sacct's jobs without their steps or failures" {
    printf 'name,ranks,time,time_unit\nsolve,1,1.6,s\nsolve,2,850,ms\n' >table
    same "$(rows -f name,time_s table | tail -2 | xargs)" 'solve 1.6 solve 0.85'
    printf 'ranks,Time (µs)\n1,8000\n2,4 ms\n' >table
    same "$(rows -f time_s table | xargs)" '0.008 0.004'
    printf '%s\n' 'JobID|NNodes|Elapsed|State' '1|1|1-00:00:00|COMPLETED' '2|2|12:30:00|COMPLETED' \
        '2.batch|1|12:30:00|COMPLETED' '3|4|00:10:00|TIMEOUT' >table
    same "$(rows -q -f ranks,time_s,runs table | xargs)" '1 86400 1 2 45000 1'
}

@test "findings: lost efficiency, a slowdown and their causes; none if it scales, or noise hides it" {
    printf 'name,ranks,time_s\nsolve,1,80\nio,1,20\nhalo,1,1\nsolve,8,10\nio,8,20\nhalo,8,90\n' >table
    same "$(rows -s findings -f topic,share_pct table | xargs)" \
        'efficiency 89.5 grows 74.9 slowdown 15.8 serial 14.6'
    has "$(rows -s findings table)" 'halo loses 89.9 s: it takes 1 s with 1 and 90 s with 8 ranks.'
    same "$(sed 's/,90$/,1/' table | rows -s findings -f topic | xargs)" 'efficiency serial'
    same "$(grep -v '^io\|^halo' table | rows -q -s findings)" ''
    same "$(rows -q -s findings <<<$'ranks,time_s\n1,10\n2,4\n2,7\n2,11')" ''
    same "$(rows -s findings -f topic -t incl_avg <<<$'name,ranks,incl_avg\na,1,8\na,2,8\nb,1,8\nb,2,4')" serial
}

@test "Norm() leads the loss although one rank folds it, and two threads are no repeat of one" {
    need_samples
    same "$(tp2json "$SAMPLES"/runs/heat-* | rows -f name,lost_s | sed -n 4p)" 'Norm() 0.27990345'
    same "$(tp2json "$SAMPLES"/runs/warpx-old-* | rows -f ranks,runs,over | sed 2q | xargs)" \
        '1 5 threads 2 1 threads'
}

@test "the same bytes from parts" {
    "$BUILD/bench/profscale/generate" timers 60000 1 >table
    profscale -j 1 table >expected
    PROFPIPE_PART_BYTES=200 profscale -j 8 table | cmp - expected
}

@test "a spreadsheet's row of sums is no run" {
    same "$(rows -q -f ranks <<<$'name,ranks,time\na,1,8\na,2,5\nTotal,3,13' | sort -u | xargs)" '1 2'
}

@test "a row that holds the sum of its run is not added to it, but a kernel called sum is" {
    printf '%s\n' name,ranks,time Sum,1,10 a,1,8 b,1,2 Sum,2,6 a,2,4 b,2,2 >sums
    same "$(profscale -H -f name,time_s sums | xargs)" 'total 10 total 6 b 2 b 2 a 8 a 4'
    same "$(sed s/Sum,2,6/Sum,2,5/ sums | profscale -H -f time_s | head -n 2 | xargs)" '20 11'
}

# totals TABLE [ARGUMENT...]: the total's times and numbers of runs. A blank separates the rows.
totals() {
    tr ' ~' '\n ' <<<"$1" | profscale -qH -f name,time_s,runs "${@:2}" |
        awk -F'\t' '$1 == "total" {print $2 "*" $3}' | xargs
}

@test "rows that sum up runs or parts, and those that only seem to" {
    same "$(totals 'ranks,time 1,1 2,2 3,3')" '1*1 2*1 3*1'
    same "$(totals 'ranks,time 1,8 2,4 Total,12 Mean,6')" '8*1 4*1'
    same "$(totals 'ranks,time 1,8 2,4 ,12')" '8*1 4*1'
    same "$(totals 'ranks,run,time 1,1,8 1,2,10 1,avg,9 1,std,1 2,1,4')" '9*2 4*1'
    for name in Total~time wall Gesamt TOTAL: overall; do
        same "$(totals "phase,ranks,time a,1,1 b,1,2 $name,1,4 a,2,1 b,2,1 $name,2,3")" '4*1 3*1'
    done
    same "$(totals 'phase,ranks,time a,1,1 b,1,2 total_energy,1,4')" '7*1'
    same "$(totals 'phase,ranks,time a,1,1 b,1,3 Mean,1,2')" '*0'
}

@test "columns of counts and times as people name them" {
    for header in n_procs,time_taken NumThreads,exec_time '#~of~nodes,Mean~Time' \
        OMP_NUM_THREADS,real mpi_ranks,avg_s; do
        same "$(totals "$header 1,8 2,4")" '8*1 4*1'
    done
    same "$(totals 'NNodes,NCPUS,time 1,64,8 2,128,4')" '8*1 4*1'
    same "$(totals 'ranks,time_ms_mean 1,8 2,4')" '0.008*1 0.004*1'
    same "$(totals 'Time,ranks,Elapsed 12:00:01,1,8 12:05:00,2,4')" '8*1 4*1'
    same "$(totals 'time,ranks,runtime 1700000000,1,8 1700000100,2,4')" '8*1 4*1'
    run -1 profscale <<<$'ranks,cpu_time,mpi_time\n1,8,1'
    has "$output" 'name one with --time'
}

@test "threads or a size that change with the ranks spoil the ideal" {
    run -1 profscale <<<$'ranks,threads,time\n1,8,8\n2,4,7'
    has "$output" 'threads goes from 8 to 4 along with ranks: give -x ranks'
    run -0 profscale -x ranks <<<$'ranks,threads,time\n1,8,8\n2,4,7'
    run -1 profscale <<<$'ranks,N,time\n1,100,8\n2,200,8'
    has "$output" 'give --weak if the work grew'
    run -0 profscale <<<$'ranks,N,time\n1,200,8\n2,100,4'
    run -0 profscale <<<$'ranks,size,threads,time\n1,1,8,8\n2,2,16,4'
    run -0 profscale --ranks 8,12 <<<$'ranks,threads,time\n1,8,8\n2,6,7'
}

@test "the cases small and large are no repeats, whatever their column is called" {
    for column in id job source host; do
        same "$(rows -f name,time_s <<<"$column,ranks,time"$'\nsmall,1,8\nlarge,1,80' 2>/dev/null |
            grep -v total | sort | xargs)" 'large 80 small 8'
    done
    same "$(totals 'host,ranks,time n1,1,8 n2,1,10')" '9*2'
}
