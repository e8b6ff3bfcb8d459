# What launchers and logs put before each line changes no program's result.
# shellcheck disable=SC2154  # suite.bash sets program, fixture and command
# shellcheck disable=SC2016
load suite

result() { "${command[@]}" -q - | without_writer; }

same_under() {
    local prefix
    result <"$fixture" >clean
    for prefix; do
        sed "s,^,$prefix," "$fixture" | result | cmp - clean || fail "under '$prefix'"
    done
}

# Lines, a table and JSON: the forms themselves are the same for every program.
in_each_shape() {
    for program in coreact/mpstat.txt iohist/ops.csv iohist/nsys.json; do
        fixture=$DATA/$program command=("${program%/*}")
        same_under "$@"
    done
}

# A bare time is the one prefix that a dialect may take for its own text.
@test "every dialect under a host's name, a launcher in a CI log, and a bare time" {
    each_fixture same_under 'nid01: ' '2027-01-02T10:00:05.1234567Z [1\,0]<stdout>:' '23:59:58 '
}

@test "launchers' labels" {
    in_each_shape ' 0: ' 'P1 0: ' '[0] ' '[0]: ' '[0]<stdout>:' '[0]<stderr>: ' '[rank0]: ' \
        '[default0]:' '[prterun-n-9@1\,0][nid01:4242]<stdout>: ' 'nid01.hsn 0: ' '10.0.0.1: ' \
        'nid01> ' '  nid01 -> ' '[me @  nid01] -> ' \
        '[Sat Jan  2 10:00:05 2027][1\,0]<stdout>: ' 'Sat Jan  2 10:00:05 2027[0]<stdout>:'
}

@test "logs' time stamps and names" {
    in_each_shape 'Jan 02 10:00:05 ' '[2027-01-02 10:00:05] ' '[   12.345678] ' \
        '2027-01-02T10:00:05+0100 nid01 job[812]: ' '2027-01-02T10:00:05.1Z 01O ' \
        'web-1  | 2027-01-02T10:00:05.1Z ' '[pod/web-1/app] ' '> ' '#12 3.456 ' '(Worker pid=812) ' '01/02/27 10:00:05 ' \
        '[10:00:05] :\t [Step 1/2] ' '[10:00:05]W:\t\t [Run tests] ' '[10:00:05]i: ' '10:00:05  ' \
        'web-1\tRun tests\t2027-01-02T10:00:05.1Z '
}

@test "a time of day is a prefix only where the tool did not print it" {
    for program in coreact/mpstat.txt coreact/sar.txt tp2json/run.out iohist/strace.txt \
        roofpt/sde-mix-out.txt rocp-corr/tables-v3.csv; do
        fixture=$DATA/$program command=("${program%/*}")
        same_under '1798884005.250000 ' '0.000009 '
    done
}

@test "hosts that write at once are kept apart" {
    sed 's/^/na: /; s/(node01)/(na)/' "$DATA/coreact/mpstat.txt" >a
    sed 's/^/nb: /; s/(node01)/(nb)/' "$DATA/coreact/migrating.txt" >b
    same "$(paste -d '\n' a b | coreact -qH -f demand_mean)" \
        "$(coreact -qH -f demand_mean "$DATA/coreact/mpstat.txt" &&
            coreact -qH -f demand_mean "$DATA/coreact/migrating.txt")"
}

@test "two hosts under the journal's Unix times give what they give under their names alone" {
    local stamp='1798884005.250000 '
    for program in rocp-corr/trace.txt roofpt/perf.csv coreact/turbostat.txt; do
        command=("${program%/*}")
        sed 'h; s/^/na job[7]: /p; g; s/^/nb job[7]: /' "$DATA/$program" >log
        sed 's/ job\[7\]//' log | "${command[@]}" -q >clean
        sed "s/^/$stamp/" log | "${command[@]}" -q | cmp - clean
    done
}

@test "a journal's process whose report is broken into by another's is an error, however late" {
    as() { sed "s/^/n1 job[$1]: /"; }
    { echo 'a,bytes' && seq -f '%g,1' 300; } | as 7 >first
    printf '%s\n' 'bytes,a' '4,5' | as 8 >second
    { cat first second && echo '900,1' | as 7; } >input
    fails_with 1 'input:304: processes 7 and 8 write at once' iohist input
    in_parts iohist -s events
    { echo start | as 6 && cat first && echo next | as 6 && cat second; } >input
    same "$(iohist -qH -s summary -f total_bytes input)" 304
}

@test "a journal's processes are apart if they take turns, and so are the files that grep names" {
    local stat=$DATA/coreact/procstat.txt
    expected=$(coreact -H -f samples,demand_mean "$stat")
    awk '/^cpu / { pid++ } { print "n1 job[" pid "]: " $0 }' "$stat" >loop
    same "$(coreact -H -f samples,demand_mean loop)" "$expected"
    printf '%s\n' 'op,bytes' 'read,1' 'read,2' | tee a.csv | sed 's/^/n1 job[7]: /' >a
    printf '%s\n' 'bytes,op' '4,read' '8,read' | tee b.csv | sed 's/^/n1 job[8]: /' >b
    same "$(paste -d '\n' a b | iohist -qH -s summary -f total_bytes)" 15
    cp "$stat" n1.txt && cp "$stat" n2.txt
    same "$(grep '' n?.txt | coreact -H -f host,samples,demand_mean)" \
        "n1.txt"$'\t'"$expected"$'\n'"n2.txt"$'\t'"$expected"
}

@test "text that only looks like a prefix is left alone" {
    printf '%s\n' 'note: a, b' 'file,bytes' '0: x,1' 'na: y,2' '[3] z,4' 'na: y,2' >names.csv
    same "$(iohist -qH -s summary --by file -f file names.csv | LC_ALL=C sort | paste -sd/)" \
        '0: x/[3] z/na: y'
    printf '%s\n' 'count: 5' 'mean: 6' 'count: 7' 'mean: 8' 'count: 9' >labelled
    fails_with 1 'not recognised' iohist labelled
    printf '2027-01-02 10:00:0%s read %s 1 2\n' 1 100 2 200 3 300 4 400 >dated
    same "$(iohist -qH -s summary -f total_bytes --column 4 dated)" 1000
}

@test "a message has the line's number in the file" {
    printf '%s\n' 'na: op,bytes' 'nb: op,bytes' 'nb: read,1' 'na: read,2' 'na: read,3' 'nb: read,-' \
        'na: read,4x' | sed 's/^/Jan 02 10:00:05 /' >log
    fails_with 1 'log:7: ' iohist log
}

@test "ranks that have waited are read at once, with the same result" {
    local jobs rank
    for rank in $(seq 0 20); do
        sed "s/^/$rank: /; $((rank + 3))s/= [0-9]*/= 4x/" "$DATA/iohist/strace.txt" >"trace.$rank"
        sed "s/^/$rank: /; s/node01/node$((rank % 17))/" "$DATA/coreact/mpstat.txt" >"cpu.$rank"
    done
    paste -d '\n' trace.* >traces
    paste -d '\n' cpu.* | tee copy >cpus
    for jobs in 1 8; do
        export PROFPIPE_PART_BYTES=64
        { iohist -j $jobs -s events traces || true; } >"out.$jobs" 2>"errors.$jobs"
        coreact -j $jobs cpus copy >>"out.$jobs" 2>>"errors.$jobs"
    done
    cmp out.1 out.8
    cmp errors.1 errors.8
    has "$(cat out.8)" $'node16\t10\t'
}

# in_parts PROGRAM [OPTION...]: ./input gives the same on eight threads as on one.
in_parts() {
    local way
    { "$@" -j 1 <input || echo "status $?"; } >expected 2>expected-errors
    for way in 'cat >copy && "$@" <copy' '"$@"'; do
        { PROFPIPE_PART_BYTES=900 bash -c "$way" - "$@" -j 8 < <(cat input) || echo "status $?"; } \
            2>errors | cmp - expected
        cmp errors expected-errors
    done
}

@test "long prefixed input is read in parts: one writer, a few strays, many, and broken lines" {
    "$BUILD/bench/iohist/generate" strace 200000 3 | sed '0~333s/= [0-9]*$/= 4x/' >plain
    for script in '{ print "Jan 02 10:00:05 [1,0]<stdout>:" $0 (NR % 9 ? "" : "\r") }' \
        '{ print (NR % 250 ? "0: " : NR % 500 ? "1: " : "") $0 }' \
        '{ print "Jan 02 10:00:05", NR % 7 ": " $0 }' \
        '{ printf "[1,%d]<stdout>:%s%s", NR % 5, $0, NR % 190 ? "\n" : "" }'; do
        awk "$script" plain >input
        in_parts iohist -s events
    done
    "$BUILD/bench/tp2json/generate" runs 200000 3 | sed 's/^/[1,0]<stdout>:/' >input
    in_parts tp2json
    "$BUILD/bench/coreact/generate" sar 100000 3 | sed 's/^/na: /; 0~400s/\.[0-9]/.x/' >input
    in_parts coreact -s time
}
