# shellcheck disable=SC2154  # bats sets stderr
load ../helpers
load common

@test "rows by size, whether they changed, came or went; and no verdict without a check" {
    table old name,time_s gone,50 small,10 fell,8 same,1 zero,0 was,1
    table new name,time_s zero,2 same,1 came,70 fell,4 small,10.5
    same "$(profdiff old new | tr '\t' ,)" "name,column,old,new,change,change_pct,status,old_runs,new_runs,spread_pct,p_value,at_most,unit
came,time_s,,70,,,added,0,1,,,,s
gone,time_s,50,,,,removed,1,0,,,,s
fell,time_s,8,4,-4,-50,,1,1,,,,s
zero,time_s,0,2,2,,,1,1,,,,s
was,time_s,1,,,,removed,1,0,,,,s
small,time_s,10,10.5,0.5,5,,1,1,,,,s
same,time_s,1,1,0,0,,1,1,,,,s"
}

@test "a column that adds up ends with its total, one for each layer or tag" {
    table old op,name,total_ns,mean_ns kernel,gemm_a,26,1 kernel,norm,4,1
    table new op,name,total_ns,mean_ns kernel,gemm_b,533,1 kernel,norm,5,1
    same "$(rows -f name,column,old,new --columns total_ns,mean_ns old new | grep -c ^total)" 1
    same "$(rows -f name,old,new old new)" $'gemm_b  533\ngemm_a 26 \nnorm 4 5\ntotal 30 538'
    run -3 profdiff old new -c total_ns=:+50%
    run -0 profdiff old new -c total_ns=:+2
    table io layer,op,count,case posix,read,1,a posix,write,2,a stdio,read,4,a stdio,write,8,a posix,read,9,b
    same "$(rows -f layer,op,case,new io io | grep total)" $'posix total a 3\nstdio total a 12'
}

@test "text has human units, and closes with the verdict" {
    table old op,name,total_bytes,total_ns kernel,gemm,1048576,26000000
    table new op,name,total_bytes,total_ns kernel,gemm,3145728,533000000
    run -0 profdiff -o text --columns total_ns,total_bytes old new
    has "$(xargs <<<"$output")" '26 ms 533 ms 507 ms 1950.0% kernel gemm total_bytes 1 MiB 3 MiB'
    has "${lines[-1]}" 'NOT CHECKED: 2 values'
    run -3 profdiff -o markdown old new -c total_ns=:+10%
    same "${lines[-1]}" 'FAIL: 1 of 1 values broke their limits'
    run -0 profdiff -o text new old -c total_ns=:+10%
    same "${lines[-1]}" 'PASS: 1 of 1 values kept their limits'
    run -1 profdiff -o text <(cat new new && echo $'kernel\tx\t1\tsoon') old -c total_ns=:+10%
    has "${lines[-1]}" ERROR
}

@test "units come from cells, a unit column or the header, and must agree" {
    table old name,value,unit sort,900,us scan,2,ops/s
    table new name,value,unit sort,2.7,ms scan,2,ops/s
    same "$(rows -f name,new,change_pct,unit old new)" $'sort 2700 200 us\nscan 2 0 ops/s'
    run -0 profdiff old new -w name=sort -c value=:+2ms
    run -3 profdiff old new -w name=sort -c value=:+1ms
    run -2 profdiff old new -c value=:+1ms
    printf 'Method,Mean,Error\nParse,"9,500.5 ns",12.1 ns\n' >old
    printf 'Method,Mean,Error\nParse,19.001 us,0.02 us\n' >new
    same "$(rows -f Method,column,change_pct old new)" 'Parse Mean 100'
    printf 'Method,Mean\nParse,4 KiB\n' >new
    run -1 profdiff old new
    has "$output" "new:2: left out: its unit is 'KiB'"
}

@test "a word among numbers does not make a key, and a trace is no table" {
    table one name,time_s,mem a,timeout,1 b,1,1
    run -1 --separate-stderr rows -f name,column,change one one
    same "$output" $'b time_s 0\nb mem 0'
    echo '{"schemaVersion": 1, "traceEvents": [{"ph": "X", "dur": 5}]}' >trace
    run -1 profdiff trace trace
}

@test "timers are matched by name and region, never by source" {
    run profdiff "$OLD" "$NEW"
    has "${lines[0]//$'\t'/ }" 'name region column old new change change_pct status'
    has "${lines[1]//$'\t'/ }" 'Heat::ExchangeHalo() main excl_avg 0.1047 '
    same "${#lines[@]}" 11
}

@test "any two formats compare, and either table may be a pipe" {
    profdiff "$OLD" "$NEW" >expected
    profdiff "$OLD" "$DATA/profdiff/new.jsonl" | cmp - expected
    profdiff "$OLD" - <"$DATA/profdiff/new.hatchet.json" | cmp - expected
    tp2json -o csv "$DATA/tp2json/run.out" | gzip | profdiff - "$NEW" | cmp - expected
}

@test "a table may be compared with itself" {
    same "$(rows -f change "$OLD" "$OLD" | uniq -c | xargs)" '10 0'
}

@test "the remainder is kept apart from a timer called Other" {
    tp2json "$DATA/tp2json/odd-names.out" >odd
    same "$(rows -f name,new,status odd odd | grep ^Other)" $'Other 0.05016 \nOther 0.001305 noise'
}

@test "duplicate keys are an error, which --key, --where or --repeats resolves" {
    table two name,grid,time a,1,5 a,2,7
    run -1 --separate-stderr profdiff two two
    has "$stderr" "two:3: a second row with name 'a'"
    same "$(rows -k name,grid -f new two two | xargs)" '5 7'
    same "$(rows --where grid=2 --columns time -f new two two)" 7
    same "$(rows --repeats --columns time -f new,new_runs two two)" '6 2'
}

@test "in a foreign table text is the key and numbers are compared" {
    table old source,case,mesh,status,steps,wall a.log,jet,fine,done,100,5.5
    table new source,case,mesh,status,steps,wall b.log,jet,fine,done,90,6
    same "$(profdiff old new | cut -f 1-7 | tr '\t' ' ')" "case mesh column old new change change_pct
jet fine steps 100 90 -10 -10
jet fine wall 5.5 6 0.5 9.09090909"
    same "$(rows -k case --columns wall -f case,change old new)" 'jet 0.5'
}

@test "settings are keys, and remarks are not" {
    table old ,case,threads,date,share,time 0,7,1,2026-01-01,5%,10 1,7b,2,2026-01-01,5%,6
    table new ,case,threads,date,share,time 0,7b,2,2026-01-02,6%,9 1,7,1,2026-01-02,4%,10
    same "$(rows -f case,threads,column,change old new)" $'7 1 share -1\n7b 2 share 1\n7b 2 time 3\n7 1 time 0'
    same "$(profdiff -k date -w case=7 old old | cut -f 2 | xargs)" 'column threads share time'
}

@test "a key that is named like a column of ours gets a prefix" {
    table one column,status,x a,b,1
    same "$(profdiff -k column,status one one | head -1 | cut -f 1-3 | xargs)" 'key_column key_status column'
}

@test "tables joined with cat are all read, although their columns differ" {
    table one name,time a,1 name,time,bytes b,2,8 time,name 3,c
    same "$(rows -f name,new one one | xargs)" 'a 1 b 2 c 3'
}

@test "a title with a comma is not the header" {
    printf 'Results, Monday\nname,time,bytes\na,1,2\n' >one
    same "$(rows -f name,column one one)" $'a time\na bytes'
}

@test "ops and events are matched in their order, whatever their ids" {
    table old id,op,name,dur_ns 5,kernel,a,10 5,kernel,a,20 6,kernel,b,5
    table new id,op,name,dur_ns 7,kernel,b,5 8,kernel,a,11 9,kernel,a,25
    same "$(rows -f name,occurrence,change old new)" $'a 2 5\na 1 1\nb 1 0\ntotal  6'
    table events layer,op,bytes,dur_ns,count posix,read,8,1,1 posix,read,8,2,1
    same "$(rows -f occurrence,new --columns dur_ns events events)" $'1 1\n2 2'
}

@test "in a foreign table, n/a is no text and blanks around a key do not count" {
    table old case,wall jet,n/a 'wake ,2'
    table new case,wall jet,1 wake,3
    same "$(rows -f case,change old new)" $'jet \nwake 1'
}

@test "each program's tables have keys of their own" {
    while read -r header row keys; do
        table one "$header" "$row"
        same "$(profdiff one one | head -1 | sed 's/\tcolumn.*//' | tr '\t' ,)" "$keys"
    done <<'END'
source,run,arena,name,n_alloc,max_bytes x,1,Cpu,a,1,2 name,arena
source,run,version,total_max x,1,24.10,2 run
op,name,count,total_ns kernel,gemm,1,2 op,name
source,pid,device,span_ns,busy_ns x,7,0,9,8 device,occurrence
layer,op,queue,lo_bytes,hi_bytes,count posix,read,sda,1,2,3 layer,op,lo_bytes,queue
layer,op,rank,count,p50_bytes posix,read,3,1,2 layer,op,rank
host,cpu,core,mean_pct n1,0,0,5 host,cpu
cpu,user_pct 0,5 cpu
sample,cpu,idle_pct 1,0,5 sample,cpu
socket,core,sum_pct 0,0,5 socket,core
host,core,socket,node,die,mean_pct n1,0,0,0,0,5 host,socket,die,node,core
source,name,level,precision,gflop_per_s x,a,L1,fp64,2 name,level
name,level,gflop_per_s,rank a,L1,2, name,level
name,level,gflop_per_s,rank a,L1,2,0 name,level,rank
name,ranks,time_s,efficiency a,8,1,1 name,ranks
END
}

@test "captures of one host each are compared although the hosts differ" {
    table old host,cpu,mean_pct n1,0,10 n1,1,20
    table new host,cpu,mean_pct n2,1,25 n2,2,30
    same "$(rows -f cpu,change,status old new)" $'2  added\n0  removed\n1 5 '
    printf 'n3\t0\t9\n' >>new
    same "$(rows -f status old new | sort -u | xargs)" 'added removed'
}

@test "integers keep all 64 bits" {
    table old name,bytes a,18446744073709551615 b,9007199254740993
    table new name,bytes a,18446744073709551614 b,9007199254740995
    same "$(rows -f old,change old new)" $'9007199254740993 2\n18446744073709551615 -1'
}

@test "an empty cell is unknown, not 0" {
    table old name,count,rate a,1,5 b,1, c,1,
    table new name,count,rate a,1, b,1,7 c,1,
    same "$(rows --columns rate -f name,old,new,status old new)" $'b  7 added\na 5  removed'
}

@test "names stay text, and a key that is a number stays one in JSON" {
    printf '{"name":"=a\\t\\"b\\n","cpu":3,"id":"007","x":1}\n' >one
    same "$(profdiff -k name,cpu,id -o json -f name,cpu,id one one)" \
        '{"name":"=a\t\"b\n","cpu":3,"id":"007"}'
}

@test "text leaves out the noise, and says so" {
    run -0 --separate-stderr profdiff -o text "$OLD" "$NEW"
    lacks "$output" 'REG::step'
    has "$stderr" 'not shown (3)'
}

@test "a column that is not there, or not a number, is an error" {
    run -1 profdiff -k kernel "$OLD" "$NEW"
    has "$output" "no column 'kernel'"
    run -1 profdiff --columns excl "$OLD" "$NEW"
    run -1 profdiff --where colour=red "$OLD" "$NEW"
    run -1 profdiff --columns source "$OLD" "$NEW"
    run -1 profdiff "$OLD" "$POINTS"
}

@test "a log is not taken for a table" {
    run -1 profdiff "$DATA"/tp2json/{run,odd-names}.out
    has "$output" tp2json
}

@test "usage: two tables, or one with constants" {
    run -2 profdiff "$OLD"
    run -2 profdiff "$OLD" --check excl_avg=:+10%
    run -2 profdiff "$OLD" "$NEW" "$NEW"
    run -2 profdiff - -
}

@test "random tables: the same join as awk's" {
    for seed in 1 2 3; do
        for side in 1 2; do
            awk -v seed=$seed$side 'BEGIN { srand(seed); print "name\tn"
                for (i = 0; i < 2000; i++) if (rand() < 0.8) print "k" i "\t" int(rand() * 1000) }' |
                { read -r header && echo "$header" && sort -k "$side"; } >"t$side"
        done
        profdiff -H -f name,old,new,change t1 t2 >got
        same "$(sort got)" "$(awk -F '\t' -v OFS='\t' 'FNR > 1 { all[$1]; v[FILENAME, $1] = $2 }
            END { for (k in all) { a = v["t1", k]; b = v["t2", k]
                print k, a, b, (a != "" && b != "" ? b - a : "") } }' t1 t2 | sort)"
        awk -F '\t' '{ print $4 == "" ? $2 $3 : $4 }' got | tr -d - | sort -c -rn
    done
}

@test "findings: what is slower, faster, new or gone, if it takes a real share of the time" {
    table old op,name,total_ns k,slow,100 k,fast,200 k,gone,50 k,tiny,1 k,big,600
    table new op,name,total_ns k,slow,300 k,fast,100 k,came,150 k,tiny,9 k,big,640
    same "$(rows -s findings -f topic,share_pct old new | xargs)" \
        'slower 16.7 added 12.5 removed -4.2 faster -8.3'
    has "$(rows -s findings old new)" 'k slow is slower: total_ns went from 100 ns to 300 ns (+200 %).'
    same "$(rows -q -s findings old old)" ''
    table old name,gb_per_s a,10
    table new name,gb_per_s a,5
    same "$(rows -s findings -f topic,share_pct old new)" 'slower 50'
    table counts name,widgets a,1
    run -1 profdiff -s findings counts counts
}

@test "a table that pandas or a spreadsheet has saved again still matches" {
    table old name,threads,time_s a,2,4
    table new NAME,THREADS,TIME_S,Remarks a,2.0,5,rerun
    same "$(rows -f threads,change old new) $(rows -f threads,change new old)" '2 1 2 -1'
}

@test "Markdown, sacct's bars and NumPy's header need no options" {
    table old name,time a,4
    for text in '| name | time |\n|---|---|\n| a | 5 |' 'name|time\na|5' '# one, two\n# name,time\na,5'; do
        printf '%b\n' "$text" >new
        same "$(rows -q -f name,change new old)" 'a -1'
    done
}

@test "each side has its own unit, in its header or in the row beneath it" {
    table old 'name,Mean [ms]' a,900
    table new 'name,Mean [s]' a,1.2
    same "$(rows -f old,new,unit old new)" '900 1200 ms'
    run -3 profdiff old new -c 'Mean [ms]=:+10%'
    table new 'name,Mean [MB]' a,900
    run -1 profdiff old new
    table old name,time,rate ,ms,inst/cycle a,900,2
    table new name,time,rate ,s,inst/cycle a,1.2,3
    same "$(rows -f old,new,unit old new | sort)" $'2 3 inst/cycle\n900 1200 ms'
}

@test "a profiler's own output is no table, and is never unchanged" {
    run -1 profdiff "$DATA/tp2json/run.out" "$DATA/tp2json/run.out"
    has "$output" 'It seems to be an AMReX log: run tp2json'
    printf 'SQLite format 3\0\nname,size\na,1\n' >database
    run -1 profdiff database database
    has "$output" 'It seems to be a database'
    printf 'Dear all, good morning\nThe runs are done.\n' >letter
    run -1 profdiff letter letter
    has "$output" 'no line fits'
    table timers '# from TinyProfiler' name,time a,1
    run -0 profdiff timers timers
}

@test "a job's line with commas does not hide the table after it" {
    printf '%s\n' 'first,last are 2 and 3' name,calls,time a,1,2 >log
    same "$(rows -q -f column,old,new log log | xargs)" 'calls 1 1 time 2 2'
}
