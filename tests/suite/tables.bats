# What the table reader learns from rows must not depend on where the parts are cut.
load ../helpers

# in_any_parts COMMAND...: prints what it writes and says
in_any_parts() {
    { "$@" -j 1 2>&1 || echo "status $?"; } | sort >whole
    { PROFPIPE_PART_BYTES=64 "$@" -j 8 2>&1 || echo "status $?"; } | sort | cmp - whole
    cat whole
}

rows() { seq "$1" "$2" | awk -v format="$3" '{ printf format "\n", $1, $1 }'; }

@test "totals, other tables and aligned rows are the same in parts" {
    sums=(iohist -H -s summary -f 'count,total_bytes' in)
    { echo file,bytes && rows 1 100 f%d,%d && echo Subtotal,5050 && rows 1 50 g%d,%d && echo Sum,6325; } >in
    has "$(in_any_parts "${sums[@]}")" $'150\t6325'
    { echo file,bytes && rows 1 50 f%d,%d && echo && echo x,y,z && rows 1 50 g%d,%d,1 && rows 1 9 f%d,%d; } >in
    has "$(in_any_parts "${sums[@]}")" 'in:54: the row has 3 cells'
    { printf '| file | size |\n|---|---|\n' && rows 1 100 '| f%d | %d kB |'; } >in
    same "$(in_any_parts "${sums[@]}")" $'100\t5050000'
}

@test "Hatchet's lines read as the timers table, with what is added to their metadata, also in one array" {
    need jq
    for commit in a b; do
        tp2json "$DATA"/profscale/weak/*.out | jq -c ".[0].metadata.commit = \"$commit\"" >>lines
        tp2json --tag commit=$commit -o tsv "$DATA"/profscale/weak/*.out >>table
    done
    profscale --weak table | sort >expected
    has "$(cat expected)" commit
    in_any_parts profscale --weak lines | cmp - expected
    jq -s . lines | profscale --weak | sort | cmp - expected
    jq -c '[.[0] | {children, metadata, frame, metrics}]' lines | profscale --weak | sort | cmp - expected
}

@test "a spreadsheet's total is no commit, and a table like ours may have units in its cells" {
    printf 'commit,time_s\na1,1\nb2,2\nTotal,3\n' >history
    same "$(proftrend -qH -s series -f x history | xargs)" 'a1 b2'
    printf 'name,flops,time_s\na,1,2 s\nb,2,500 ms\n' | profplot -o gnuplot -x flops -y time_s >with
    printf 'name,flops,time_s\na,1,2\nb,2,0.5\n' | profplot -o gnuplot -x flops -y time_s | cmp - with
}

@test "-i table reads Markdown and blank-separated tables too" {
    printf '| nodes | time |\n|---|---|\n| 1 | 8 |\n| 2 | 5 |\n' >bars
    printf 'nodes time\n1 8\n2 5\n' >blanks
    same "$(profscale -i table -H -x nodes -f speedup bars | xargs)" '1 1.6'
    same "$(profdiff -i table -H -f old,new bars blanks | sort | xargs)" '5 5 8 8'
}

@test "a drawn box, pandas's row numbers and a comment after a row" {
    for table in '┌───────┬──────┐\n│ ranks │ time │\n├───────┼──────┤\n│     2 │    8 │\n│     4 │    5 │\n└───────┴──────┘' \
        '┏━━━━━━━┳━━━━━━┓\n┃ ranks ┃ time ┃\n┡━━━━━━━╇━━━━━━┩\n│ 2     │ 8    │\n│ 4     │ 5    │\n└───────┴──────┘' \
        '   ranks  time\n0      2   8.0\n1      4   5.0' \
        'ranks time\n2 8 # the base\n4 5 # 2 nodes'; do
        same "$(printf '%b\n' "$table" | profscale -H -f ranks,time_s 2>&1 | xargs)" '2 8 4 5'
    done
    run -1 profscale - <<<$'  ranks time\n  1 2 8\n  2 4 5'
}

@test "a total may be ornamented, and a sum that comes first is not counted quietly" {
    for label in '(total)' '*TOTAL*' '== Sum =='; do
        same "$(printf '%s\n' file,bytes a,100 b,200 "$label,300" | iohist -qH -s summary -f total_bytes)" 300
    done
    { echo file,bytes && echo Sum,5050 && rows 1 100 f%d,%d; } >in
    has "$(in_any_parts iohist -s summary in)" 'in:2: this row is the sum of the others'
    same "$(sed s/5050/50/ in | iohist -H -s summary -f total_bytes)" 5100
}

@test "a column called unit is not that of x" {
    printf 'x,t,unit\n1,900,ms\n2,1.2,s\n' | profplot -o gnuplot -x x -y t >with
    printf 'x,t\n1,900 ms\n2,1.2 s\n' | profplot -o gnuplot -x x -y t | cmp - with
}

@test "a total of any name is proved by its digits, and a sum by chance is data" {
    sum() { printf '%s\n' file,bytes "$@" >in && in_any_parts iohist -qH -s summary -f total_bytes in; }
    for label in Σ TOTAL_SIZE GrandTotal; do
        same "$(sum a,100 b,200 "$label,300")" 300
    done
    same "$(sum a,1201 b,350 c,4098 yhteensa,5649)" 5649
    same "$(sum a,1201 b,350 c,4098 all.tar,5649)" 11298
    same "$(sum a,1201 b,350 c,4098 d,5649 e,1)" 11299
    same "$(sum a,1201 b,1201 c,2402 d,4804)" 9608
    same "$(sum a,100 b,200 c,300)" 600
    has "$(sum a.h5,100 b.h5,200 Toplam,300)" 'in:4: this last row is the sum of the others'
    same "$(sum "$(rows 3 201 f%d,%d)" Razem,20298)" 20298
}

@test "a lone total is not drawn, but a series called total is" {
    draw() { printf '%s\n' "${@:2}" | profplot -q -o gnuplot -y t -x "$1"; }
    for last in Total,14 Total,9.5 Σ,14 ,14; do
        cmp <(draw nodes nodes,t 1,8 2,4 4,2 "$last") <(draw nodes nodes,t 1,8 2,4 4,2)
    done
    cmp <(draw k k,t a,8 b,4 Sum,12 Mean,6) <(draw k k,t a,8 b,4)
    has "$(draw k k,t p50,0.2 p99,0.5 mean,0.25)" mean
    has "$(printf '%s\n' k,n,t a,1,8 b,1,4 total,1,12 a,2,4 b,2,2 total,2,6 |
        profplot -o gnuplot -x n -y t --series k)" total
}

@test "profscale adds up parts, but not alternatives" {
    total() { printf '%s\n' "$1,ranks,time" "${@:3}" | profscale -qH -f name,time_s ${2:+"$2"} | grep ^total | cut -f2 | xargs; }
    same "$(total solver '' cg,1,10 lu,1,40 cg,2,6 lu,2,21)" ''
    same "$(total test_name '' cg,1,10 lu,1,40 cg,2,6 lu,2,21)" ''
    for key in what 'Solver phase' label; do
        same "$(total "$key" '' a,1,10 b,1,40 a,2,6 b,2,21)" '50 27'
    done
    same "$(total size -ksize 1,1,10 2,1,40 1,2,6 2,2,21)" ''
    same "$(total solver --sum cg,1,10 lu,1,40 cg,2,6 lu,2,21)" '50 27'
    same "$(total phase '' a,1,10 b,1,40 TOTAL_TIME,1,50 a,2,6 b,2,21 TOTAL_TIME,2,27)" '50 27'
    same "$(total phase '' a,1,1.31 b,1,4.2 app,1,5.51 a,2,0.7 b,2,2.2 app,2,2.9)" '5.51 2.9'
    run -1 profscale - <<<$'grid,ranks,time\n1,1,10\n2,1,40'
    has "$output" "'1' at stdin:2"
}

@test "JSON lines of several nested kinds, or rows with no number, are never 'no change'" {
    printf '%s\n' '{"data":["a"],"n":1}' '{"Type":48,"Event":{"ns":"4"}}' >trace
    run -1 profdiff trace trace
    has "$output" 'no table'
    printf 'name,time\na,\nb,\n' >void
    run -1 profdiff void void
    has "$output" 'no row has a number'
}

@test "a row of units may be in Markdown, in a box, or between blanks" {
    for table in '| ranks | time |\n|---|---|\n| | ms |\n| 2 | 800 |\n| 4 | 500 |' \
        '| ranks | time |\n| - | [ms] |\n|---|---|\n| 2 | 800 |\n| 4 | 500 |' \
        'ranks time\n- ms\n2 800\n4 500' 'ranks  time\n-      (ms)\n-----  ----\n2      800\n4      500'; do
        same "$(printf '%b\n' "$table" | profscale -H -f ranks,time_s 2>&1 | xargs)" '2 0.8 4 0.5'
    done
}

@test "a unit may stand inside a column's name, and blocks have none" {
    for name in size_kb_total 'Size (kB) avg' kB_read; do
        same "$(iohist -H -s summary -f total_bytes -c "$name" <<<"a,$name"$'\nx,2')" 2000
    done
    for name in mb_size kB_read/s; do
        same "$(iohist -H -s summary -f total_bytes -c "$name" <<<"a,$name"$'\nx,2')" 2
    done
    same "$(iohist -H -s summary -f total_bytes <<<$'size,Einheit\n2,kB')" 2000
    run -1 iohist -c nr_sectors <<<$'a,nr_sectors\nx,2'
    has "$output" "is in 'sectors': --unit"
}

@test "a read of all that was written, and a field called mean, are no totals" {
    same "$(iohist -H -s summary -f total_bytes <<<$'op,bytes\nwrite,1000\nwrite,2011\nwrite,3000\nread,6011' |
        xargs)" '6011 6011'
    same "$(iohist -H -s summary -f count <<<$'name,bytes\nu,800\nv,800\nmean,800\nw,800')" 4
    same "$(iohist -H -s summary -f count <<<$'name,bytes\nCSR,100\nCOO,200\nELL8,300')" 3
}

@test "JMH: its text has an error after a sign, and its JSON nests the score" {
    printf 'Benchmark Cnt Score Error Units\nA.f 5 %s ± %s ms/op\n' 1.5 0.1 >old
    printf 'Benchmark Cnt Score Error Units\nA.f 5 %s ± %s us/op\n' 3000 20 >new
    same "$(profdiff -H old new --columns Score -f change_pct)" 100
    echo '[{"version":"1.37","benchmark":"f","forks":1,"primaryMetric":{"score":1.5}}]' >jmh
    run -1 profdiff jmh jmh
    has "$output" 'its measurements are nested'
    run -0 profdiff jmh jmh --columns forks
}

@test "a name such as total_pressure is no total by a sum of round numbers" {
    sum() { printf '%s\n' name,bytes "$@" >in && in_any_parts iohist -qH -s summary -f total_bytes in; }
    same "$(sum a,100 b,200 total_pressure,300 c,50)" 650
    same "$(sum a,100 b,200 compute_total,300 c,50 Total,650)" 650
    same "$(sum a,1201 b,350 total_written,1551)" 1551
    same "$(sum a,100 b,200 'Total size (B),300')" 300
    same "$(sum a,100 b,200 'in Total,300' c,1 d,2 'out Total,3')" 303
    has "$(sum a,100 b,200 total_pressure,300)" 'in:4: this row is the sum of those above it'
    has "$(sum a,100 b,200 total_in,300 c,1 d,2 total_out,3)" 'in:4: this row is the sum'
    has "$(printf '%s\n' k,t a,1 b,2 total_pressure,3 | profplot -o gnuplot -x k -y t)" pressure

    printf '%s\n' name,ranks,time a,1,2 b,1,4 total_pressure,1,6 a,2,1 b,2,2 total_pressure,2,3 >in
    same "$(profscale -qH -f time_s in | xargs)" '2 1 4 2 6 3'
    has "$(profscale in 2>&1)" 'or else give --sum'
    same "$(profscale -qH -f time_s --sum in | head -n 2 | xargs)" '12 6'
}

@test "a row that is cut before its number is an error, and a stray line is not" {
    around() {
        { echo name,op,bytes && rows 1 30 f%d,read,%d && printf '%s\n' "$@"; } >in
        in_any_parts iohist -qH -s summary -f count in
    }
    for cut in g,re g,read g; do
        has "$(around "$cut" h,read,5)" 'in:32: the row has'
    done
    has "$(around g,re)" 'in:32: the row has'
    for stray in Results 'done' 'reading more' 'warning: a,b' 'Hello, world' '[second]' $'\nsecond'; do
        same "$(around "$stray" h,read,5)" 31
    done
    same "$(around finished)" 30
    run -1 profscale <<<$'| name | ranks | time |\n|-|-|-|\n| a | 1 | 2 |\n| b\n| a | 2 | 1 |'
    has "$output" 'stdin:4: the row has'
}

@test "cycles and ticks are no seconds" {
    for name in time_cycles cycles CpuTicks 'time in cycles' cpu-cycles_mean; do
        run -1 profscale -t "$name" <<<"ranks,$name"$'\n1,8\n2,4'
        has "$output" 'which is no unit of a time'
    done
    for name in cycle_time time_per_cycle time_10_cycles cycles_s vcycles; do
        same "$(profscale -H -f time_s -t "$name" <<<"ranks,$name"$'\n1,8\n2,4' | xargs)" '8 4'
    done
}
