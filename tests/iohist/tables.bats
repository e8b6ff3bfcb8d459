# Bins, percentiles, rates and groups, whatever the dialect.
# shellcheck disable=SC2154  # bats sets stderr
load ../helpers
load iohist

@test "a bin has its share of the bytes beside its share of the calls" {
    { yes 100 | head -n 1000 || true; echo 1073741824; } >sizes
    same "$(rows bins lo_bytes,hi_bytes,count,total_bytes sizes)" \
        "$(lines '64|128|1000|100000' '1073741824|2147483648|1|1073741824')"
    near "$(rows bins count_pct sizes | head -n 1)" 99.9001
    near "$(rows bins bytes_pct sizes | tail -n 1)" 99.9907
    same "$(rows bins cum_count_pct,cum_bytes_pct sizes | tail -n 1)" '100|100'
}

@test "0 and 1 have bins of their own, and -5 is rejected" {
    lines -5 0 1 8 >sizes
    refused "sizes:1: '-5' is rejected" -H -f lo_bytes,hi_bytes sizes
    same "$output" "$(printf '0\t1\n1\t2\n8\t16')"
}

@test "a maximum that is a power of two starts a bin, up to 64 bits" {
    same "$(lines 4194303 4194304 | rows bins lo_bytes)" "$(lines 2097152 4194304)"
    same "$(lines 18446744073709551615 | rows bins lo_bytes,hi_bytes)" '9223372036854775808|'
}

@test "--bins splits each doubling" {
    same "$(lines 4096 5120 6144 8191 | rows bins lo_bytes,count --bins 4)" \
        "$(lines '4096|1' '5120|1' '6144|1' '7168|1')"
    same "$(lines 1 2 3 21 22 | rows bins lo_bytes,hi_bytes --bins 3)" \
        "$(lines '1|2' '2|3' '3|4' '16|22' '22|27')"
    run -2 iohist --bins 0
}

@test "Darshan's bins include their upper edges" {
    same "$(lines 0 100 101 1024 1025 1073741825 | rows bins lo_bytes,hi_bytes,count --bins darshan)" \
        "$(lines '0|101|2' '101|1025|2' '1025|10241|1' '1073741825||1')"
}

@test "percentiles are real sizes, at the nearest rank" {
    same "$(seq 10 10 2000 | rows summary min_bytes,p50_bytes,p90_bytes,p99_bytes,max_bytes,mean_bytes)" \
        '10|1000|1800|1980|2000|1005'
    same "$(lines 7 5000000000 9 | rows summary p50_bytes,p90_bytes)" '9|5000000000'
}

@test "past a million sizes, percentiles are real sizes within 0.1 %, in any order" {
    seq 1100000 >sizes
    same "$(rows summary p50_bytes,p99_bytes,max_bytes sizes)" '549888|1088512|1100000'
    same "$(tac sizes | rows summary p50_bytes,p99_bytes,max_bytes)" '549888|1088512|1100000'
}

@test "--small and --align set their tests" {
    lines offset,bytes 0,512 512,4096 8192,65535 12288,65536 >calls.csv
    same "$(rows summary small_pct,size_aligned_pct,offset_aligned_pct calls.csv)" '75|50|75'
    same "$(rows summary small_pct,size_aligned_pct,offset_aligned_pct --small 1K --align 512 calls.csv)" \
        '25|75|100'
}

@test "rates use only timed calls, and busy time counts overlaps once" {
    lines bytes,start_ns,dur_ns 1000,500,100 1000,0,100 1000,50,100 5000,, >calls.csv
    same "$(rows summary total_ns,gb_per_s,busy_ns,busy_gb_per_s calls.csv)" '300|10|250|12'
    same "$(lines 4096 | rows summary total_ns,gb_per_s,busy_ns,sequential_pct)" '|||'
}

@test "busy time does not depend on the order of the calls" {
    awk 'BEGIN { print "bytes,start_ns,dur_ns"
        for (i = 0; i < 30000; i++) print 1 "," int(i * 7919 % 30000 / 2) * 10 + i % 2 * 2 ",4" }' >calls.csv
    same "$(rows summary busy_ns calls.csv)" 90000
}

@test "processes that each read a shared file in order are sequential" {
    lines file,pid,offset,bytes a,1,0,10 a,2,100,10 b,1,7,1 a,1,10,10 a,2,110,10 a,1,50,10 a,2,60,5 >calls.csv
    same "$(rows summary sequential_pct calls.csv)" 75
}

@test "sizes come most frequent first, then the calls that have none" {
    lines op,bytes,error r,8, r,4, r,4, r,,EIO r,, r,2, >calls.csv
    same "$(rows sizes bytes,count,errors,unknown calls.csv)" "$(lines '4|2||' '2|1||' '8|1||' '|0|1|1')"
}

@test "--by orders ranks by number, and anything else by bytes" {
    lines rank,name,bytes 10,a,5 9,b,1 9,c,7 >calls.csv
    same "$(rows summary rank,total_bytes --by rank calls.csv)" "$(lines '9|8' '10|5')"
    same "$(rows summary name --by name calls.csv)" "$(lines c a b)"
    same "$(rows events name,rank,bytes --by name,rank calls.csv | head -n 1)" 'a|10|5'
    has "$(iohist -o json -f rank --by rank calls.csv)" '{"rank":9}'
    refused "no column 'colour'" --by colour calls.csv
    run -2 iohist --by count calls.csv
}

@test "--by source tells operands apart" {
    lines 1 2 >a
    lines 4 >b
    same "$(rows summary source,count --by source a b)" "$(lines 'b|1' 'a|2')"
}

@test "--layer picks layers by their whole or last name, and lists them if none matches" {
    same "$(rows summary layer --layer d,block:C "$FIXTURES/blkparse.txt" | uniq)" "$(lines block:C block:D)"
    same "$(rows summary layer --layer 'FileHandle::pread()' "$FIXTURES/nsys.json")" FileHandle::pread
    run -0 --separate-stderr iohist --layer stdio "$FIXTURES/dxt.txt"
    has "$stderr" 'posix, mpiio'
}

@test "--files, --path and --exclude select by whole components" {
    lines file,bytes /data/a,1 /database,2 ./b,4 'pipe:[7],8' /dev/null,16 /proc/stat,32 ,64 /dev/sda,128 >calls.csv
    same "$(rows summary total_bytes --files calls.csv)" 135
    same "$(rows summary total_bytes --path /data/ calls.csv)" 1
    same "$(rows summary total_bytes --path . --path /dev calls.csv)" 148
    same "$(rows summary total_bytes --exclude /dev --exclude /proc calls.csv)" 79
    has "$(iohist --files calls.csv 2>&1)" 'left out 1 records that name no file'
}

@test "a sum that would pass 64 bits is an error" {
    lines 18446744073709551615 1 >sizes
    refused '64 bits' sizes
    lines bytes,count 4294967296,4294967296 >sizes.csv
    refused '64 bits' sizes.csv
}

@test "a terminal gets a histogram, with a line that sums up each group" {
    run -0 on_terminal "iohist --path /data $FIXTURES/strace.txt"
    has "$output" 'posix write: 8.00 MiB in 34 calls | 76% under 64 KiB | 24% multiples of 4 KiB'
    has "$output" '1 failed'
    has "$(iohist -o text --layer posix "$FIXTURES/dxt.txt")" '0.000763 GB/s a call, 0.00105 GB/s together'
    [[ $output =~ 1\ MiB\ +2\ MiB\ +8\ +23\.5%\ \#+\ +8\ MiB\ 100\.0%\ \#{17} ]]
    same "$(awk 'length > 100' <<<"$output")" ''
}

@test "a duration's unit may be in a unit column, a row of units or its cell, but is never assumed" {
    local table
    for table in 'size,duration,unit 8,2,ms 8,500,us' 'size,latency_unit,latency 8,ms,2 8,us,500' \
        'size,duration B,ms 8,2 8,0.5' 'size,dur 8,2ms 8,500us' 'size,dur,latency_us 8,1,2000 8,1,500'; do
        same "$(tr ' ' '\n' <<<"$table" | rows summary total_bytes,total_ns)" '16|2500000'
    done
    same "$(lines size,duration 8,2 | rows summary total_bytes,total_ns)" '8|'
    same "$(lines size,unit,duration 8,KiB,2 | rows summary total_bytes,total_ns)" '8192|'
}

@test "a setting called Size is no header" {
    lines ' Size  =  102x 102x 102' ' Iterations      =       200' ' Time in seconds =     1.5' >log
    refused 'not recognised' log
}
