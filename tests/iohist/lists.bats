# Tables, lists of sizes, and inputs that have none.
# shellcheck disable=SC2154  # bats sets stderr
load ../helpers
load iohist

@test "a table's kernels are not I/O, and its empty sizes are unknown" {
    same "$(rows summary op,count,total_bytes,unknown "$FIXTURES/ops.csv")" "$(lines 'DtoH|1|8|1' 'HtoD|2|1052672|0')"
    same "$(rows summary op,device,count --by device "$FIXTURES/ops.csv" | tail -n 2)" "$(lines 'HtoD|1|1' 'HtoD|0|1')"
}

@test "a table in which no row has a size says where to get them" {
    lines op,bytes HtoD, DtoH, >ops.csv
    refused 'ops.csv:1: no row has a size' ops.csv
}

@test "a count weighs its row" {
    same "$(lines size,count 4K,3 100,0 '"1.5 MiB",1' | rows sizes bytes,count)" "$(lines '4096|3' '1572864|1')"
}

@test "a counted row's total_ns is that of all its calls" {
    same "$(lines bytes,count,total_ns 100,3,600 | rows summary gb_per_s)" 0.5
}

@test "rocp-corr pipes straight in" {
    local trace copies
    for trace in "$DATA"/rocp-corr/*.*; do
        rocp-corr -q -s copies -f bytes -H "$trace" >sizes
        copies=$(awk 'NF { n++; sum += $1 } END { if (n) printf "%d %.0f", n, sum }' sizes)
        [ -n "$copies" ] || continue
        same "$(rocp-corr -q "$trace" | rows summary count,total_bytes |
            awk -F'|' '{ n += $1; sum += $2 } END { printf "%d %.0f", n, sum }')" "$copies"
    done
}

@test "-c takes a name, with its unit, or a number" {
    lines 'My copies' '' 'name;Moved (KiB);bytes' '"a; b";1,5;7' 'c;4;9' >copies.csv
    same "$(rows events bytes -c 'moved (kib)' copies.csv)" "$(lines 1536 4096)"
    same "$(rows events bytes -c 3 copies.csv)" "$(lines 7 9)"
    same "$(rows events bytes --unit 512 copies.csv)" "$(lines 3584 4608)"
    refused 'not recognised' -c length copies.csv
}

@test "-c NUMBER reads rows that have no header" {
    same "$(lines '"a,b",10' c,20 | rows events bytes -c 2)" "$(lines 10 20)"
    lines 'total 8' '-rw-r--r-- 1 ann users 4096 Mar  3 09:30 a, b' '-rw-r--r-- 1 ann users 1.5M Mar  3 09:31 c' >listing
    same "$(rows events bytes -c 5 listing)" "$(lines 4096 1572864)"
}

@test "a spreadsheet's total row is not a size" {
    same "$(lines name,bytes a,1 b,2 Total,3 | totals)" '||2|3'
    same "$(lines name,bytes a,1 b,2 total.txt,4 | totals)" '||3|7'
}

@test "sizes may have units" {
    same "$(lines 4K 1.5MiB '2 MB' 4.1kB 512B 7.0 | rows events bytes)" "$(lines 4096 1572864 2000000 4100 512 7)"
}

@test "what is not a size is reported with its line, and the rest is counted" {
    lines 100 abc 4.096 1.04858e+06 200 >sizes
    refused "sizes:2: 'abc' is rejected" -H -s summary -f count,total_bytes sizes
    has "$stderr" "sizes:3: '4.096' is rejected"
    has "$stderr" sizes:4:
    same "$output" $'2\t300'
}

@test "numbers in mixed text are not sizes" {
    lines 'step 1' 42 43 >log
    refused 'not recognised' log
    lines 42 'step 1' 'step 2' >log
    refused 'numbers among other text' log
    same "$output" ''
    refused "log:2: 'step 1' is rejected" -i sizes -H -f count log
    same "$output" 1
    same "$(cat log "$FIXTURES/dxt.txt" | totals)" "$(totals "$FIXTURES/dxt.txt")"
}

@test "du's directories and totals are sums, not files" {
    same "$(rows events bytes,file "$FIXTURES/lists/du.txt")" "$(lines '100|./src/a.c' '5000|./src/b.c' '1048576|./mesh.dat')"
    same "$(printf '4\td/a\n12\td/b\n20\td\n20\ttotal\n' | rows events bytes)" "$(lines 4096 12288)"
}

@test "plain du's KiB are noticed, unless --unit is given" {
    printf '%s\t%s\n' 8 d/a 12 d/b 40 d/c 4 d/d 4 d/e 100 d/f 16 d/g 200 d >usage
    same "$(totals usage)" '||7|188416'
    same "$(totals --unit B usage)" '||7|184'
    same "$(sed 's/^12/13/' usage | totals)" '||7|185'
}

@test "a last row that has lost its name may have lost digits" {
    printf '100\ta\n40' >cut.txt
    refused 'cut.txt:2: this row is cut short' cut.txt
    same "$(printf '100\n40' | totals)" '||2|140'
}

@test "the real du, find, stat and wc agree" {
    mkdir -p tree/sub
    head -c 5000 /dev/zero >tree/a.dat
    head -c 70000 /dev/zero >'tree/sub/b c.dat'
    same "$(du -abc tree | totals)" '||2|75000'
    same "$(find tree -type f -printf '%s\t%p\n' | totals)" '||2|75000'
    same "$(stat -c '%s %n' tree/a.dat tree/sub/* | totals)" '||2|75000'
    same "$(wc -c tree/a.dat tree/sub/* | totals)" '||2|75000'
    same "$(du -ah --apparent-size tree | rows bins lo_bytes)" "$(lines 4096 65536)"
}

@test "the dialect may change within a stream" {
    cd "$FIXTURES"
    local files=(strace.txt ops.csv fio.iolog blkparse.txt job_clat.1.log nvprof.csv biosnoop.txt dxt.txt nsys.json)
    same "$(cat "${files[@]}" | totals)" "$(totals "${files[@]}")"
}

@test "an input that cannot hold sizes says how to record them" {
    explains() {
        lines "$2" >input
        refused "$1" input
    }
    explains 'nsys export --type sqlite' 'Start (ns),End (ns),Duration (ns),DurChild (ns),Name,RangeId'
    explains 'nsys export --type sqlite' 'Time (%),Total Time (ns),Instances,Avg (ns),Style,Range'
    explains cuda_gpu_trace 'Total (MB),Count,Avg (MB),Operation'
    explains --print-gpu-trace '"Type","Time(%)","Time","Calls","Avg","Name"'
    explains "bcc's biosnoop" 'TIME(ms)     DISK    COMM             PID    LAT(ms)'
    explains 'without -c' '% time     seconds  usecs/call     calls    errors syscall'
    explains roofpt '"ID","Kernel Name","Block Size","Grid Size","Metric Name"'
    explains 'not recognised' $'710B\t45k\t|\t12k'
    explains rocp-corr '"Index","KernelName","gpu-id","BeginNs","EndNs"'
    printf '3.41\0\0\0\0\x37\x35\x64\0\0\0\0\0' >log.darshan
    refused darshan-dxt-parser log.darshan
}

@test "a size column is found under its usual names, in its own unit" {
    local pair
    for pair in Size=4 BYTES=4 length=4 'File Size=4' '"Size (KB)"=4000' 'Size [MiB]=4194304' \
        size_kib=4096 'size in kB=4000' size_bytes=4 'Bytes (MB)=4000000'; do
        same "$(lines "name,${pair%=*}" a,4 | rows events bytes)" "${pair#*=}"
    done
    same "$(lines length,size 1,2 | rows events bytes)" 2
    same "$(lines '{"name": "a", "size_kb": 4}' | rows events bytes)" 4000
    same "$(lines 'name,Moved (KiB)' a,4 | rows events bytes -c moved)" 4096
    same "$(lines name,moved_kib a,4 | rows events bytes -c 2)" 4096
    same "$(lines Operation,Path,Size read,a,4 write,b,5 | rows events op,file)" "$(lines 'read|a' 'write|b')"
}

@test "a size column in an unknown unit is not taken as bytes" {
    lines 'name,Size (blocks)' a,4 >blocks.csv
    refused "blocks.csv:1: the size column is in 'blocks'" blocks.csv
    same "$output" ''
    same "$(rows events bytes --unit 512 blocks.csv)" 2048
}

@test "du --si counts in thousands, and du -h and people do not" {
    same "$(printf '2.1M\ta\n4.1k\tb\n512\tc\n' | rows events bytes)" "$(lines 2100000 4100 512)"
    same "$(printf '2.0M\ta\n4.0K\tb\n' | rows events bytes)" "$(lines 2097152 4096)"
    same "$(lines 4k 1m | rows events bytes)" "$(lines 4096 1048576)"
}

@test "how large the numbers of a list are says nothing of their unit" {
    printf '%s\t./%s\n' 8 a 12 b 40 c 4 d 4 e 100 f 16 g 200 h >usage
    same "$(totals usage)" '||8|384'
    same "$(totals --unit K usage)" '||8|393216'
}

@test "in a list with names, a name need not look like a path" {
    same "$(lines '10 a.c' '20 Makefile' '30 read me' '2 MB' | rows events bytes,file)" \
        "$(lines '10|a.c' '20|Makefile' '30|read me' '2000000|')"
    same "$(lines '20 Makefile' | rows events bytes -i sizes)" 20
}

@test "du's output in any order has the same files" {
    mkdir -p tree/a/deep tree/b
    for size in 101 5000 70000; do
        truncate -s "$size" "tree/a/deep/f$size" "tree/b/f$size"
    done
    for list in 'du -ab tree | sort -n' 'du -abc tree | sort -rn' 'du -ab tree/ | sort -k 2' 'du -ab tree/a tree/b | tac' \
        'du -abc tree | shuf --random-source=<(yes)' "find tree -printf '%s\t%p\n'" 'wc -c tree/b/* tree/a/*/* | sort -r'; do
        same "$(eval "$list" | totals)" '||6|150202'
    done
    mkdir tree/void
    same "$(du -ab --time tree | totals)" '||6|150202'
    rmdir tree/void
    same "$(du -ah --apparent-size tree | sort -h | rows summary count)" 6
    du -ab0 tree >usage
    refused "leave out du's -0" usage
}

@test "du's output that lacks files, or does not show its unit, is an error" {
    printf '%s\t%s\n' 1004097 d/sub 3008194 d >usage
    refused 'd holds more than the rows under it' usage
    printf '%s\t%s\n' 8 d/a 12 d/b 20 d >usage
    refused 'give --unit B for du -b, or --unit K' usage
    same "$output" ''
    same "$(totals --unit K usage)" '||2|20480'
    printf '%s\t%s\n' 9 d/a 13 d/b 23 d >usage
    refused 'give --unit' usage
    same "$(printf '%s\t%s\n' 9 d/a 13 d/b 22 d | totals)" '||2|22'
}

@test "du -s is an error, by its names or by the files themselves, and du -sb and find are not" {
    mkdir -p tree/a/deep tree/b tree/empty
    head -c 40000 /dev/urandom | tee tree/a/deep/x tree/b/y >tree/z
    local list
    for list in 'du -s tree' 'du -s tree/*' 'du -s ./tree/z' 'du -sm tree/a' 'du -aB 512 tree' 'ls -s tree/z' \
        "printf '13\t.\n'" "printf '%s\t%s/\n' 9 x 13 y" "printf '%s\t%s\n' 4 v 8 w 12 x 400 y 80 z"; do
        eval "$list" >usage
        refused 'give --unit B for du -b, or --unit K' usage
        same "$output" ''
    done
    same "$(du -s tree/z | totals --unit K)" "||1|$(du -B1 tree/z | cut -f 1)"
    same "$(du -sb tree/b/ | totals)" "||1|$(du -sb tree/b | cut -f 1)"
    same "$(du -ab tree | totals)" '||3|120000'
    same "$(du -ab tree | totals -c 1)" '||3|120000'
    same "$(cd tree && truncate -s 4096 1 2 3 4 && stat --printf '%s\t%n\n' 1 2 3 4 z | totals)" '||5|56384'
}

@test "a listing's directories, links and headings are not files" {
    mkdir -p tree/sub
    truncate -s 100 tree/a
    truncate -s 5000 tree/sub/b
    ln -s a tree/link
    local list
    for list in 'ls -laR tree /dev/null|5' 'ls -liR tree|6' 'find tree -ls|7' 'tar c tree | tar tv|3'; do
        same "$(eval "${list%|*}" | iohist -H -s summary -f count,total_bytes -c "${list##*|}" 2>&1)" $'2\t5100'
    done
    same "$(lines '10 /rw/data/in.dat' | totals -c 1)" '||1|10'
    find tree/a /dev/null -ls | awk '{ $2 = 4 } 1' >listing
    refused 'counts blocks: give --unit K' -c 2 listing
    same "$(totals -c 2 --unit K listing)" '||1|4096'
}

@test "a directory that comes after thousands of files is right in du's order, and an error in others" {
    awk 'BEGIN { for (i = 0; i < 3000; i++) print 1000 + i % 2 "\td/a/" i; print "3005596\td/a" }' >a
    printf '7\td/b/x\n4103\td/b\n' >b
    printf '3013795\td\n' >d
    same "$(cat a b d | totals)" '||3001|3001507'
    same "$(sort -n a b d | totals)" '||3001|3001507'
    cat a d b >usage
    refused "usage:3003: this list has directories, but not in du's own order" usage
    awk 'BEGIN { for (i = 0; i < 3000; i++) print 4 + i % 2 * 4 "\td/" i; print "18068\td" }' >usage
    refused '--unit K' usage
}

@test "a row is a total by its name and its value" {
    same "$(lines '10 a.c' '20 b.c' '7 total' | totals)" '||3|37'
    same "$(lines '10 a.c' '20 b.c' '30 total' '1 c.c' '2 d.c' '3 total' | totals)" '||4|33'
    same "$(lines a,10 b,20 Total,30 | totals -c 2)" '||2|30'
    same "$(lines bytes,file 100,a 200,b 300,Sum | totals)" '||2|300'
    same "$(lines a,10 b,20 Σ,30 c,1 d,2 TOTAL_SIZE,3 | totals -c 2)" '||4|33'
    same "$(lines '100 a.c' '200 b.c' '300 total_pressure' '50 c.c' | totals)" '||4|650'
    same "$(lines a,10 b,20 total_pressure,30 c,1 | totals -c 2)" '||4|61'
    same "$(lines a,104729 b,200002 total_read,304731 | totals -c 2)" '||2|304731'
    same "$(lines file,bytes a,10 b,20 Σ,30 | totals)" '||2|30'
    same "$(lines file,bytes a,10 b,20 TOTAL_SIZE,30 | totals)" '||2|30'
    lines name,bytes u,800 v,801 Total,1601 Average,800.5 | iohist >/dev/null
    same "$(lines size,count 4K,3 8K,1 Total,4 | totals)" '||4|20480'
}

@test "a size's unit may be in a column of its own, and a duration's in its name" {
    same "$(lines 'name,size,unit,Duration (µs)' a,4,KB,1.5 b,2,MiB,3 | rows events bytes,dur_ns)" \
        "$(lines '4000|1500' '2097152|3000')"
}

@test "a block's or file's size is the last resort, and two names as likely are an error" {
    same "$(lines op,block_size,length r,4096,100 | rows events bytes)" 100
    same "$(lines size,io_size 4096,100 | rows events bytes)" 100
    lines request_size,transfer_size 4096,100 >calls.csv
    refused "both 'request_size' and 'transfer_size' may be the size: -c" calls.csv
    same "$(rows events bytes -c transfer_size calls.csv)" 100
}

@test "ls --si counts in thousands, even before its first k, and ls -h and people do not" {
    mkdir files
    truncate -s 2000000 files/a
    truncate -s 12000 files/b
    truncate -s 512 files/c
    # shellcheck disable=SC2012  # ls is what is tested
    {
        same "$(ls -l --si files | rows events bytes -c 5)" "$(lines 2000000 12000 512)"
        same "$(ls -li --si files | rows events bytes -c 6)" "$(lines 2000000 12000 512)"
        same "$(ls -lh files | rows events bytes -c 5)" "$(lines 2097152 12288 512)"
    }
    same "$(lines '4k randread' '1.5k write' '1m seq' | rows events bytes -c 1)" "$(lines 4096 1536 1048576)"
}

@test "a k that shows --si too late is an error" {
    listing() { awk -v n="$1" 'BEGIN { while (n-- >= 0) print "-rw-r--r-- 1 a a", n < 0 ? "4.1k" : "2.0M", "f" }'; }
    same "$(listing 3000 | totals -c 5)" '||3001|6000004100'
    listing 100001 >sizes
    refused "sizes:100002: '4.1k' is from --si" -c 5 sizes
}

@test "find's bare names are a list if the files are here, or most look like files" {
    mkdir d && printf 12345 >'d/read me' && printf 123 >d/k && printf 1 >d/2027
    same "$(cd d && find . -type f -printf '%s %P\n' | sort -r | totals)" '||3|9'
    same "$(lines '10 Makefile' '20 a.c' '7 k' '30 src/b.c' '5 2027.log' '1 c.h' | totals)" '||6|73'
    lines '     12 read' '      7 write' >counts
    refused '-i sizes insists' counts
    same "$(totals -i sizes counts)" '||2|19'
}
