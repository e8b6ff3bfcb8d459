# --sort, --top, --tag, Markdown and the fitting of text, which every program gets from common/write.
load ../helpers

# events FILE...: a write to each file, each a byte longer than the one before.
events() {
    printf 'op\tbytes\tdur_ns\tfile\n'
    printf '%s\n' "$@" | awk -v OFS='\t' '{ print "write", NR, 1000 * (NR % 3 + 1), $0 }'
}

@test "--sort orders by several columns, shown or not, with empty cells last and ties in order" {
    printf 'bytes,dur_ns,file\n1,5,b\n2,,a\n3,40,b\n4,5,a\n5,5,b\n' >in
    order() { iohist -s events -H -f bytes "$@" in | xargs; }
    same "$(order --sort dur_ns)" '1 4 5 3 2'
    same "$(order --sort -DUR_NS)" '3 1 4 5 2'
    same "$(order --sort -file,dur_ns,-bytes)" '5 1 3 4 2'
    same "$(order --sort -dur_ns --top 2)" '3 1'
    same "$(order --top 2)" '1 2'
    same "$(order --sort -bytes --top 2 -o text)" '5 4'
    run -2 iohist --sort speed in
    has "$output" "no column 'speed'; it has: layer op"
}

@test "--sort tells apart time stamps that a double cannot" {
    printf 'bytes,start_ns\n1,1700000000000000003\n2,1700000000000000001\n3,1700000000000000002\n' >in
    same "$(iohist -s events -H -f bytes --sort start_ns in | xargs)" '2 3 1'
}

@test "--top with --sort agrees with sort and head, whatever the order of the input" {
    awk 'BEGIN { print "bytes,dur_ns,file"; for (i = 1; i <= 5000; i++) print i "," i * 7919 % 97 ",f" i }' >in
    show=(iohist -s events -H -f 'bytes,dur_ns,file' in)
    "${show[@]}" >all
    "${show[@]}" --sort -dur_ns --top 70 | cmp - <(sort -s -k2,2nr all | sed 70q)
    "${show[@]}" --sort -bytes --top 3 | cmp - <(tac all | sed 3q)
    "${show[@]}" --sort file --top 9999 | cmp - <(sort -k3,3 all)
}

@test "--tag adds constant text at the right, in every format, and never a second column of a name" {
    events a >in
    show=(iohist -s events --tag commit=0123 --tag 'case=a,=b' in)
    same "$("${show[@]}" | awk -F'\t' '{ print $(NF - 1), $NF }')" $'commit case\n0123 a,=b'
    same "$("${show[@]}" -o json -f case,bytes)" '{"case":"a,=b","bytes":1,"commit":"0123"}'
    same "$("${show[@]}" -o csv -f bytes --sort case)" $'bytes,commit,case\n1,0123,"a,=b"'
    same "$("${show[@]}" -o text -f bytes)" $'bytes  commit  case\n    1  0123    a,=b'
    has "$(tp2json --tag commit=x "$DATA"/profscale/weak/*.out)" '"commit":"x"}'
    for tag in Bytes=1 commit=2 commit =1 a,b=1; do
        run -2 "${show[@]}" --tag "$tag"
    done
}

@test "Markdown has text's units, and users' text stays text" {
    # shellcheck disable=SC2016
    events '<b>|*x*_y_z `[a](http://b)` \ &amp; @c' >in
    # shellcheck disable=SC2016
    same "$(iohist -s events -o markdown -f file,dur_ns in)" '| file | dur_ns |
| --- | ---: |
| &lt;b&gt;\|\*x\*\_y_z \`\[a\](http\://b)\` \\ &amp;amp; \@c | 2 us |'
    has "$(iohist -o markdown in)" '| op | lo_bytes |'
}

@test "text never overflows, keeps names distinct, and names what it leaves out" {
    local deep=/scratch/project/simulations/campaign long
    long=$(printf 'part%d_' {1..30})
    events $deep/run{1,2}/output/checkpoints/level_0/state.h5 $deep/hist.log "${long}a_$long" \
        "${long}b_$long" 'void ns::launch<ns::'{Advect,Diffuse}"<$long>>(int, double)" >in
    for COLUMNS in 20 40 60 80; do
        iohist -s events -o text in >out
        [ "$(wc -L <out)" -le "$COLUMNS" ]
        [ "$(iohist -s events -o text -f file,source,op,bytes,dur_ns in | wc -L)" -le "$COLUMNS" ]
        same "$(iohist -s events -o text -H -f file in | sort -u | wc -l)" 7
    done
    COLUMNS=50
    run -0 iohist -s events -o text in
    has "$output" '/state.h5 [run2]'
    has "$output" '/campaign/hist.log'
    has "$output" 'ns::launch<Diffuse<...>>'
    has "$output" 'dur_ns'
    has "$output" 'op = write'
}

@test "long names stay distinct in a long table in which all differ" {
    events /scratch/run{1..5000}/a_directory_with_a_long_name/and_another_one/state.h5 >in
    COLUMNS=40 iohist -s events -o text -H -f file in >out
    [ "$(wc -L <out)" -le 40 ]
    same "$(sort -u out | wc -l)" 5000
}
