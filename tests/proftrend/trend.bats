# shellcheck disable=SC2154,SC2016  # bats sets stderr; the awk programs are quoted
load ../helpers
load ../profdiff/noise

HISTORY=$DATA/proftrend/history.tsv

# rows [ARGUMENT...]: the table with blanks for tabs, and no header.
rows() {
    proftrend -qH "$@" | tr '\t' ' '
}

# series VALUE...: a history of one key, at the commits c1, c2 and so on.
series() {
    echo commit,time_s
    printf '%s\n' "$@" | awk '{ print "c" NR "," $0 }'
}

@test "a step is at the first commit of its level, and an outlier is none" {
    same "$(series 10 10.2 9.9 10.1 30 10 9.8 12 12.1 11.9 12.2 11.8 50 | proftrend | cut -f 1-5 | xargs)" \
        'column at before after change_pct time_s c8 10 12.05 20.5'
    same "$(series 10 10.2 9.9 10.1 30 10 9.8 10.1 10 50 | rows)" ''
    same "$(series 7 7 7 7 8 8 8 8 7 7 7 | rows -f at,change_pct | xargs)" 'c5 14.2857143 c9 -12.5'
    same "$(series 1 1 2 1 1 2 2 1 1 1 2 1 | rows)" ''
}

@test "in simulation 90 % of steps are found within a commit, and at most 5 % of flat histories have one" {
    with_noise 1 'BEGIN { print "commit,name,time"; for (c = 0; c < 40; c++) for (k = 0; k < 200; k++)
        print c ",k" 4 + k % 33 "_" k "," noisy(c >= 4 + k % 33 ? 1.2 : 1, 5) }' >table
    [ "$(rows -f name,at table | awk -F '[k_ ]' '($2 - $4) ^ 2 <= 1' | wc -l)" -ge 180 ]
    with_noise 2 'BEGIN { for (file = 1; file <= 200; file++) { print "commit,time" >file
        for (c = 0; c < 40; c++) print c "," noisy(1, 5) >file; close(file) } }'
    [ "$(for file in {1..200}; do proftrend -qH "$file"; done | cut -f 1 | wc -l)" -le 10 ]
}

@test "many flat keys together raise no alarm" {
    with_noise 3 'BEGIN { print "commit,name,time"; for (c = 0; c < 40; c++) for (k = 0; k < 500; k++)
        print c ",k" k "," noisy(1, 5) }' >table
    same "$(rows table)" ''
    run -0 proftrend table -c time=:+10%
}

@test "commits keep their order of appearance, and their runs are repeats" {
    printf 'commit,time\nf,1\n9,5\nf,3\na,7\nf,8\n' >table
    same "$(rows -s series -f x,value table | xargs)" 'f 3 9 5 a 7'
    printf 'commit,grid,threads,time\nf,1,1,1\nf,1,2,3\n' >table
    same "$(rows -s series --columns time -f threads,value table | xargs)" '2 3 1 1'
}

@test "dates keep their own order, however they are spelled" {
    while IFS='|' read -r late early; do
        same "$(printf 'date\ttime\n%s\t2\n%s\t1\n' "$late" "$early" | rows -s series -f value | xargs)" '1 2'
    done <<'END'
2026-01-10|2026-1-9
2026-01-02T01:00:00Z|2026-01-02T02:00:00.5+02:00
01.02.2026|02.01.2026
1/2/2026|12/31/25
13/1/2026 1:00 PM|13/1/2026 2:00 AM
Apr 1, 2026|Mar 2, 2026
Fri Jan  9 01:00:00 UTC 2026|Thu Jan 8 02:00:00 2026 +0100
20260110|20260109
END
    run -1 proftrend <<<$'date,time\n01/02/2026,1\n02/01/2026,1'
    has "$output" 'day or its month first'
    run -1 proftrend <<<$'date,time\nMonday,1'
}

@test "x is commit, date, source or the operand, unless -x names another" {
    printf 'source,date,build,time\na,2026-01-01,x,1\n' >table
    same "$(rows -s series -f x table) $(rows -s series -x build -f x table)" '2026-01-01 x'
    printf 'name,time\na,1\n' | tee one >two
    same "$(rows -s series -f x one two | xargs)" 'one two'
    run -1 proftrend -x build one
    run -1 proftrend <<<$'commit,time\na,1\n,2'
}

@test "series has each value with its level, and keys with steps first" {
    run -0 rows -s series -f name,level "$HISTORY"
    same "$(cut -d ' ' -f 1 <<<"$output" | uniq -c | xargs)" \
        '20 Heat::ExchangeHalo() 20 total 20 Heat::Diffuse() 20 Heat::React()'
    same "$(grep Halo <<<"$output" | uniq | cut -d ' ' -f 2 | xargs)" "$(rows -f before,after "$HISTORY")"
}

@test "--check judges the newest against the level before it" {
    local level=(20 21 19 20 10 10.2 9.9 10.1 9.8 10)
    run -3 --separate-stderr rows -f at,before,after,status -c time_s=:+10% < <(series "${level[@]}" 12)
    same "${lines[1]}" 'c11 10 12 fail'
    run -3 proftrend -c time_s=:+10% < <(series "${level[@]}" 12 12)
    run -0 proftrend -c time_s=:+10% < <(series "${level[@]}" 10.9)
    run -0 proftrend -c time_s=:+10% < <(series "${level[@]}" 12 10)
    run -0 proftrend -c time_s=:+10% < <(series 10 13 8 11 9 12 10 12.5)
    has "$output" 'noise could explain it'
    run -3 proftrend -c time_s=:+10% < <(series 10 10 12)
    run -3 proftrend -c time_s=:+10% < <(series 10)
    run -3 proftrend -c time_s=:+10% <<<$'commit,status,time_s\na,ok,10\nb,timeout,5'
    run -0 proftrend -c time_s=:+10% <<<$'commit,status,time_s\na,ok,10\nb,timeout,5\nc,ok,10'
}

@test "a timer that leaves the remainder is a step, and one under the floor is none" {
    with_noise 4 'BEGIN { print "name,excl_avg,commit"; for (c = 1; c <= 12; c++) {
        print "a," noisy(100, 2) "," c; print "tiny," (c > 4 ? 0.4 : 0.1) "," c
        if (c > 6) print "new," noisy(30, 2) "," c; print "Other,0.9," c } }' >table
    same "$(rows -f name,at,before,at_most table)" 'new 7  0.9'
}

@test "a total has a step only where no part has one; another rank count is another history" {
    with_noise 5 'BEGIN { print "name,excl_avg,commit"; for (c = 1; c <= 20; c++) for (k = 0; k < 60; k++)
        print "k" k "," noisy(c > 10 ? 1.04 : 1, 8) "," c }' >table
    same "$(rows -f name,at table)" 'total 11'
    with_noise 6 'BEGIN { print "ranks,name,excl_avg,commit"
        for (c = 1; c <= 12; c++) print (c > 6 ? 2 : 1) ",a," noisy(c > 6 ? 5 : 10, 2) "," c }' >table
    same "$(rows table)" ''
}

@test "tp2json's tagged output, appended in either form, is a history" {
    for commit in 1 2 3 4 5 6; do
        log=$DATA/profscale/weak/ranks-2.out
        sed "$((commit > 3 ? 1 : 999)),\$s/0.06096/0.16096/" "$log" >run.out
        tp2json -o tsv --tag commit=c$commit run.out >>table
        tp2json --tag commit=c$commit run.out >>lines
    done
    same "$(rows -f name,at,before,after table)" 'Heat::ExchangeHalo() c4 0.06096 0.16096'
    same "$(rows lines)" "$(rows table)"
}

@test "the same bytes from parts" {
    "$BUILD/bench/proftrend/generate" history 60000 1 >table
    for table in steps series; do
        proftrend -j 1 -s $table table >expected
        PROFPIPE_PART_BYTES=200 proftrend -j 8 -s $table table | cmp - expected
    done
}

@test "commits that come newest first, as their dates show, are turned round" {
    for i in 8 7 6 5 4 3 2 1; do
        echo "c$i,2026-01-0$i,$((i > 4 ? 20 : 10))"
    done | sed '1i commit,date,time_s' >history
    same "$(rows -f at,change_pct history)" 'c5 100'
}
