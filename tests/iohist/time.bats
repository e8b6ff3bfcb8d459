# Where the time went, and when.
# shellcheck disable=SC2154  # bats sets stderr
load ../helpers
load iohist

job() {
    cat <<'END'
7 100.000000 openat(AT_FDCWD, "/data/log", O_WRONLY) = 3 <0.000010>
7 100.100000 write(3, "x", 1) = 1 <0.000020>
7 100.200000 fsync(3 <unfinished ...>
8 100.300000 stat("/etc/none", 0x7f) = -1 ENOENT (No such file or directory) <0.000005>
7 100.400000 <... fsync resumed>) = 0 <0.000600>
7 100.500000 fdatasync(3) = 0 <0.000200>
7 100.600000 newfstatat(3, "", {st_size=1}, AT_EMPTY_PATH) = 0 <0.000015>
7 100.700000 lseek(3, 0, SEEK_SET) = 0 <0.000001>
7 100.800000 write(3, "x", 1) = -1 ENOSPC (No space left on device) <0.000040>
7 100.850000 futex(0x7f, FUTEX_WAIT, 0, NULL) = 0 <5.000000>
7 100.900000 close(3) = 0 <0.000009>
7 101.000000 unlinkat(AT_FDCWD, "/data/old", 0) = 0 <0.000100>
END
}

@test "time has the calls that move no bytes or fail, the largest first, and the size tables do not" {
    same "$(job | rows time op,count,total_ns,time_pct,p50_ns,p99_ns,max_ns)" "$(lines \
        'sync|2|800000|80|200000|600000|600000' 'meta|1|100000|10|100000|100000|100000' \
        'write|2|60000|6|20000|40000|40000' 'stat|2|20000|2|5000|15000|15000' 'open|1|10000|1|10000|10000|10000' \
        'close|1|9000|0.9|9000|9000|9000' 'seek|1|1000|0.1|1000|1000|1000')"
    same "$(job | totals)" 'posix|write|1|1'
    same "$(job | rows events op)" "$(lines write write)"
    lines op,bytes,dur_ns write,10,1 sync,,3 >calls.csv
    same "$(rows time op,time_pct calls.csv)" "$(lines 'sync|75' 'write|25')"
    same "$(rows summary op calls.csv)" write
}

@test "each of those calls has its file, without strace -y" {
    same "$(job | rows time op,file --by file | sort)" "$(lines 'close|/data/log' 'meta|/data/old' 'open|/data/log' \
        'seek|/data/log' 'stat|/data/log' 'stat|/etc/none' 'sync|/data/log' 'write|/data/log')"
    same "$(job | rows time op --path /etc)" stat
}

@test "the real strace's syncs and opens" {
    need strace
    strace -o /dev/null true || skip "strace may not trace here"
    strace -T -o trace dd if=/dev/zero of=out bs=512 count=3 conv=fsync status=none
    same "$(rows time op,count --path out trace | grep -E '^(open|sync|write)' | sort)" "$(lines 'open|1' 'sync|1' 'write|3')"
}

@test "shares of the time are within a layer, or in bins within a group" {
    lines layer,op,bytes,dur_ns a,r,1,10 a,w,1,30 b,w,1,100 b,w,1024,300 b,w,4096, >calls.csv
    same "$(rows time layer,op,count,time_pct,p50_ns calls.csv)" "$(lines 'b|w|3|100|100' 'a|w|1|75|30' 'a|r|1|25|10')"
    same "$(rows bins time_pct --layer b calls.csv | paste -sd,)" 25,75,
}

@test "an input without times says how to record them" {
    lines 'read(3, "x", 1) = 1' >trace
    refused 'use strace -T' -s time trace
    refused 'use strace -tt' -s rates trace
}

@test "--by dir groups by directory" {
    lines file,bytes /a/b/x,1 /a/b/y,2 /z,4 z,8 'pipe:[7],16' >calls.csv
    same "$(rows summary dir,total_bytes --by dir calls.csv)" "$(lines '|16' '.|8' '/|4' '/a/b|3')"
    same "$(rows events dir,file --by dir calls.csv | head -n 1)" '/a/b|/a/b/x'
}

@test "rates count from the earliest call, spread a call's bytes, and keep idle intervals" {
    lines op,bytes,start_ns,dur_ns w,7,5500,0 w,1000,1500,2000 r,5,1700,100 w,30,1000,1000 >calls.csv
    same "$(rows rates op,time_s,count,total_bytes,gb_per_s --interval 1us calls.csv)" "$(lines 'r|0|1|5|0.005' \
        'w|0|2|280|0.28' 'w|0.000001|0|500|0.5' 'w|0.000002|0|250|0.25' 'w|0.000003|0|0|0' 'w|0.000004|1|7|0.007')"
    same "$(rows rates time_s calls.csv | sed -n 4p)" 0.00000005
    run -2 iohist -s rates --interval 4K calls.csv
    echo w,1,99000000000,1 >>calls.csv
    refused 'give a longer --interval' -s rates --interval 1us calls.csv
}

@test "rates add up to the summary in every dialect that has times" {
    local file
    for file in strace.txt blkparse.txt biosnoop.txt dxt.txt nsys.json nvprof.csv fio.iolog job_clat.1.log torch.json; do
        same "$(rows rates count,total_bytes "$FIXTURES/$file" | awk -F'|' '{ n += $1; b += $2 } END { printf "%d %.0f", n, b }')" \
            "$(rows summary count,total_bytes "$FIXTURES/$file" | awk -F'|' '{ n += $1; b += $2 } END { printf "%d %.0f", n, b }')"
    done
}

@test "more calls than memory should hold wait in a file" {
    { echo bytes,start_ns; seq 399999 -1 0 | sed s/^/3,/; } >calls.csv
    same "$(rows rates count,total_bytes --interval 50us calls.csv | uniq -c | tr -s ' ')" ' 8 50000|150000'
    TMPDIR=absent refused TMPDIR -j 1 -s rates calls.csv
    same "$output" ''
}

@test "past 2^18 calls, a histogram's aggregate rate is over the whole time" {
    { echo bytes,dur_ns,start_ns; seq -f 10,1,%.0f 0 10 2700000; } >calls.csv
    has "$(iohist -o text calls.csv)" '10 GB/s a call, 1.00 GB/s over 2.70 ms'
}
