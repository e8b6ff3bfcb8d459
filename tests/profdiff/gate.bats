# shellcheck disable=SC2154  # bats sets stderr
load ../helpers
load common

@test "a regression fails, and the message names the largest" {
    run -3 --separate-stderr rows -f name,status "$OLD" "$NEW" --check excl_avg=:+10%
    same "$(grep fail <<<"$output")" $'Heat::ExchangeHalo() fail\ntotal fail'
    has "$stderr" "name 'Heat::ExchangeHalo()'"
    run -0 profdiff "$NEW" "$OLD" --check excl_avg=:+10%
}

@test "every form of a check, on both sides of its limits" {
    table old name,x a,10
    while read -r check passing failing; do
        for value in ${passing//,/ }; do
            table new name,x "a,$value"
            run -0 profdiff old new --check "x=$check"
        done
        for value in ${failing//,/ }; do
            table new name,x "a,$value"
            run -3 profdiff old new --check "x=$check"
        done
    done <<'END'
:+10% 0,11 11.001
+10% 0,11 11.001
-10%: 9,99 8.999
-10% 9,99 8.999
10% 9,11 8.99,11.01
-10%:+30% 9,13 8.99,13.01
-1:+0.3 9,10.3 8.99,10.31
0% 10 9.9999,10.0001
20 20 10
20:5% 19,21 10,21.1
20::+1 0,21 22
-20:-10%:+30% -22,-14 -22.1,-13.9
1KiB:-0:+1K 1024,2048 1023,2049
END
}

@test "a malformed check is a usage error, and so is one with no limit" {
    for check in x x= =1 x=: x=:: x=5:: x=:-10% x=+1%:+2% x=1:2:3:4 x=ten x=:+-1 x=nan; do
        run -2 profdiff "$OLD" "$NEW" --check "$check"
    done
    run -2 profdiff "$OLD" "$NEW" --floor excl_avg=-1
}

@test "one table against a constant, as in ReFrame" {
    run -0 rows "$POINTS" --where name=stencil --check 'gflop_per_s=9.773:-10%:+30%'
    has "$output" 'stencil L1 gflop_per_s 9.773 9.912 0.139 1.42228589 ok'
    run -3 profdiff --check 'gflop_per_s=9.773:-10%:+30%' <"$POINTS"
}

@test "each of several checks counts" {
    run -3 --separate-stderr rows -f column,status "$POINTS" -w name=triad -c gb_per_s=24:5% -c intensity=1:5%
    same "$output" $'gb_per_s ok\nintensity fail'
}

@test "a percentage of 0 allows nothing, and a large integer is exact" {
    table old name,x a,0
    table new name,x a,0.001
    run -3 profdiff old new --check x=:+1000%
    run -0 profdiff old new --check x=-10%:
    table new name,x a,9007199254740993
    run -3 profdiff new --check x=9007199254740992
}

@test "timers under 1 % of the run are noise, unless they grow past it" {
    table old name,excl_avg,total_max big,90,100 tiny,0.1,100 grows,0.1,100
    table new name,excl_avg,total_max big,90,100 tiny,0.9,100 grows,1.5,100
    run -3 --separate-stderr rows -f name,status old new -c excl_avg=:+10%
    same "$output" $'grows fail\ntiny noise\nbig ok\ntotal ok'
    run -0 profdiff old new -c excl_avg=:+10% --floor excl_avg=2
    run -3 --separate-stderr rows -f status old new -c excl_avg=:+10% --floor excl_avg=0
    same "$output" $'fail\nfail\nok\nok'
}

@test "a short timer's imbalance and percentage are noise too, but not its call count" {
    table old name,n_calls,excl_max,excl_max_percent,imbalance,total_max a,1,90,90,1,100 b,1,.2,.2,1,100
    table new name,n_calls,excl_max,excl_max_percent,imbalance,total_max a,1,90,90,1,100 b,2,.8,.8,3,100
    run -0 profdiff old new -c imbalance=10% -c excl_max_percent=10%
    run -3 profdiff old new -c n_calls=0%
}

@test "a floor on a column that is not compared makes the whole row noise" {
    table old name,bytes,rate big,9000000,10 small,100,10
    table new name,bytes,rate big,9000000,10 small,100,1
    run -3 profdiff old new -c rate=-10%
    run -0 rows -f name,column,status old new -c rate=-10% --floor bytes=1MiB
    same "$output" $'small rate noise\nbig rate ok'
}

@test "the remainder is never gated" {
    table old name,excl_avg,imbalance,remainder a,500,1,0 Other,1,,1
    table new name,excl_avg,imbalance,remainder a,500,1,0 Other,9,,1
    run -0 profdiff old new -c excl_avg=:+10% -c imbalance=:+10%
    head -n 2 new >without
    run -0 profdiff old without --missing fail
}

@test "--missing fail gates names that come or go, above the floor" {
    table old name,excl_avg,total_max a,50,100 b,40,100 tiny,0.1,100
    grep -v ^b old >new
    run -0 profdiff old new -c excl_avg=:+10%
    run -3 profdiff old new --missing fail
    run -3 profdiff new old --missing fail
    grep -v ^tiny old >new
    run -0 profdiff old new --missing fail
}

@test "a check that compares nothing fails" {
    table old name,x a,1
    table other name,x b,1
    table empty name,x
    for new in other empty; do
        run -3 profdiff old $new -c x=:+10%
        has "$output" 'nothing was compared'
    done
    run -3 profdiff empty empty -c x=:+10%
    run -3 profdiff empty empty --missing fail
    run -3 profdiff empty -c x=1
    run -3 profdiff old -c x=1 --where name=b
    run -3 profdiff old old -c x=:+10% --floor x=5
    has "$output" 'every row is noise'
}

@test "a check of a column that is not there, or of an empty cell, fails" {
    run -3 profdiff "$OLD" "$NEW" -c excl_mean=:+10%
    has "$output" "no column 'excl_mean'"
    table old name,x a,1 b,1
    table new name,x a,1 b,
    run -3 profdiff old new -c x=:+10%
    run -3 profdiff new old -c x=:+10%
    run -3 profdiff new new -c x=:+10%
    run -3 profdiff new -c x=1
}

@test "input that is missing, empty or cut never passes" {
    run -1 profdiff "$OLD" nowhere -c excl_avg=:+10%
    run -1 profdiff "$OLD" /dev/null -c excl_avg=:+10%
    run -1 profdiff "$OLD" <(head -c 600 "$OLD") -c excl_avg=:+10%
}

@test "WarpX 23.08 to 26.10: FillBoundary_nowait fails, and nothing under 10 ms does" {
    need_samples
    for version in 23.08 26.10; do
        tp2json "$SAMPLES/tinyprofiler/warpx-$version-serial.out" >$version
    done
    run -3 --separate-stderr profdiff -H 23.08 26.10 --check 'excl_avg=:+10%'
    same "$(cut -f 1,4,5,8 <<<"${lines[0]}")" $'FillBoundary_nowait()\t0.03026\t0.1245\tfail'
    same "$(awk -F '\t' '$8 == "fail" && $5 < 0.01' <<<"$output")" ''
    has "$output" $'FabArrayBase::FB::FB()\tmain\texcl_avg\t0.004215\t\t\t\tremoved'
    run -0 rows -f old,new --columns total_max --where 'name=main()' 23.08 26.10
    same "$output" '0.765 0.7598'
}

@test "a row does not escape its check by changing its status" {
    table old case,status,time a,ok,10 b,ok,10
    table new case,status,time a,timeout,200 b,ok,10
    run -3 profdiff old new -c time=:+10%
}

@test "a check says how many rows it could not reach" {
    table old name,x a,1 b,1
    table new name,x a,1 c,9
    run -0 --separate-stderr profdiff old new -c x=:+10%
    has "$stderr" 'were not checked (2)'
}

@test "timers keep their floor and remainder when --fields has dropped the other columns" {
    table old name,excl_avg big,90 tiny,0.1 Other,2
    table new name,excl_avg big,90 tiny,0.5 Other,4
    run -0 rows -f name,status old new -c excl_avg=:+10%
    same "$output" $'Other noise\ntiny noise\nbig ok\ntotal ok'
}

@test "a timer in the remainder lies between 0 and the remainder" {
    table old name,n_calls,excl_avg a,1,99 Other,50,1
    table new name,n_calls,excl_avg a,1,70 norm,5,28 Other,45,1
    run -3 --separate-stderr rows -f name,old,new,change,status,at_most old new -c excl_avg=:+10%
    same "${lines[1]}" 'norm  28 27 fail 1'
    run -3 profdiff old new -c excl_avg=:+10% --where name=norm
    run -0 profdiff new old -c excl_avg=:+10% --where name=norm
    run -3 profdiff old new --missing fail
    has "$(profdiff -o text old new | xargs)" 'norm excl_avg <1 s 28 s'
    table new name,n_calls,excl_avg a,1,96 copy,5,3 Other,45,1
    run -0 profdiff old new --missing fail -c n_calls=0%
    table new name,n_calls,excl_avg a,1,96 copy,51,3 Other,45,1
    run -3 profdiff old new -c n_calls=0%
}

@test "a run that did not finish fails a check, and is no repeat" {
    table old source,finished,total_max a,1,9
    table new source,finished,total_max b,0,2
    run -3 profdiff old new -c total_max=:+5%
    has "$output" 'new:2: this run did not finish'
    run -3 profdiff new old -c total_max=:+500%
    printf 'c\t1\t8\n' >>new
    same "$(rows -q -f new,new_runs old new)" '8 1'
    run -3 profdiff "$DATA"/profdiff/failed/gbench.json{,} -c real_time=:+5%
}

@test "a foreign table may say in several ways that a run failed" {
    while read -r column good bad; do
        table old "name,t,$column" "a,10,$good" "b,1,$good"
        table new "name,t,$column" "a,1,$bad" "b,1,$good"
        run -0 profdiff old old -c t=:+10%
        run -3 profdiff old new -c t=:+10%
        has "$output" 'new:2: this run did not finish'
        same "$(rows old old | head -n 1 | cut -d ' ' -f 1-2)" 'a t'
    done <<<$'status ok FAIL\nresult pass OOM\nexit_code 0 -11\nExitCode 0:0 1:0\nsuccess True False'
}

@test "two versions are not pooled, so that one cannot hide the other" {
    table old name,version,t a,omp,1 a,cuda,100
    table new name,version,t a,omp,3 a,cuda,100
    run -3 profdiff old new -c t=:+10%
    run -0 profdiff old new -c t=:+10% --repeats
}

@test "a result such as 1.5x is no key, unless nothing else tells the rows apart" {
    while IFS='|' read -r one other; do
        table old name,outcome_b,time "a,$one,2" "b,$one,3"
        table new name,outcome_b,time "a,$other,20" "b,$one,3"
        run -3 profdiff old new -c time=:+10%
    done <<'END'
1.5x|1.2x
2×|3×
35 W|40 W
1.2 ± 0.1|1.3 ± 0.2
~12|~15
END
    has "$(profdiff old new 2>&1)" 'column outcome_b is not compared'
    table old name,speedup a,1.5x a,1.6x
    table new name,speedup a,1.0x a,1.1x
    run -3 profdiff old new --repeats -c speedup=-10%:
    table old name,scale,dim,time a,0.5x,2D,1 a,2x,2D,4
    same "$(rows -f scale,dim,column old old)" $'0.5x 2D time\n2x 2D time'
}
