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

@test "du -s counts KiB, though it lists no directory after its contents" {
    printf '%s\t%s\n' 8 a 12 b 40 c 4 d 4 e 100 f 16 g 200 h >usage
    same "$(totals usage)" '||8|393216'
    same "$(cut -f 1 usage | totals)" '||8|384'
}

@test "in a list with names, a name need not look like a path" {
    same "$(lines '10 a.c' '20 Makefile' '30 read me' '2 MB' | rows events bytes,file)" \
        "$(lines '10|a.c' '20|Makefile' '30|read me' '2000000|')"
    same "$(lines '20 Makefile' | rows events bytes -i sizes)" 20
}

@test "du's output after sort is an error, and other sorted lists are not" {
    mkdir -p tree/a/deep tree/b
    for size in 100 5000 70000; do
        truncate -s "$size" "tree/a/deep/f$size" "tree/b/f$size"
    done
    for sorted in 'du -ab tree | sort -n' 'du -abc tree | sort -rn' 'du -ah --apparent-size tree | sort -h'; do
        eval "$sorted" >usage
        refused "du's output after sort" usage
    done
    same "$(du -ab tree/b | sort -n | totals)" '||3|75100'
    same "$(find tree -type f -printf '%s\t%p\n' | sort -rn | totals)" '||6|150200'
    for list in '100\td/sub/f\n4196\td/sub\n8292\td\n' '4096\td\n100\td/f\n'; do
        printf %b "$list" | iohist
    done
    find tree -printf '%s\t%p\n' | sort -n | iohist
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
