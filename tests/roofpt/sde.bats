#!/usr/bin/env bats
load helpers

@test "an FMA counts twice, every access size counts, and work that is repeated counts once" {
    same "$(cells level,flops,bytes,fp64_flops,fp32_flops,time_s,accuracy "$IN/sde-mix-out.txt")" \
        'L1|16000001000|176000457600|16000000000|1000||exact'
}

@test "the rate needs a native time" {
    has "$(roofpt "$IN/sde-mix-out.txt" 2>&1)" --time
    near "$(cells gflop_per_s --time 1.2 <"$IN/sde-mix-out.txt")" 13.333334
}

@test "lanes come from the mnemonic and the first operand" {
    while read -r iform expected; do
        same "$iform $(histogram "$iform 1" | cells fp64_flops,fp32_flops,fp16_flops)" "$iform $expected"
    done <<'END'
VFMADD231SD_XMMdq_XMMq_MEMq 1|0|
VFNMSUB132SS_XMMdq_XMMd_XMMd 0|1|
VFMSUB213PD_XMMdq_XMMdq_MEMdq 2|0|
VFMADDSUB231PS_YMMqq_YMMqq_YMMqq 0|8|
VFMSUBADD132PD_ZMMf64_MASKmskw_ZMMf64_ZMMf64_AVX512 8|0|
VFNMADD231PH_ZMMf16_MASKmskw_ZMMf16_ZMMf16_AVX512 0|0|32
VDPBF16PS_ZMMf32_MASKmskw_ZMMu32_ZMMu32_AVX512 0|64|
VFPCLASSPD_MASKmskw_MASKmskw_ZMMf64_IMM8_AVX512 0|0|
END
}

@test "threads, and functions with a remainder" {
    same "$(cells name,flops,time_s --time 2 -b thread "$IN/sde-mix-out.txt")" \
        "$(lines 'sde thread 0|10400001000|2' 'sde thread 1|5600000000|2')"
    same "$(cells name,flops,bytes,time_s --time 2 -b function "$IN/sde-mix-out.txt")" \
        "$(lines 'triad|12000000000|144000000000|' 'dot(double const*, long)|4000000000|32000000000|' \
            '(other functions)|1000|457600|')"
}

@test "functions come from the threads' sections if there is none for all threads" {
    sed '/OS-TID 0 /,/END_PER_FUNCTION/d' "$IN/sde-mix-out.txt" >mix
    same "$(cells name,flops -b function mix)" "$(cells name,flops -b function "$IN/sde-mix-out.txt")"
}

@test "ranks add as operands, on one pipe, or behind a launcher's labels" {
    histogram '*mem-read-8 10' '*elements_fp_double_2 5' >rank0
    histogram '*mem-write-4 5' '*elements_fp_double_1 7' >rank1
    same "$(cells flops,bytes,time_s --time 3 rank0 rank1)" '17|100|3'
    same "$(cat rank0 rank1 | cells flops,bytes)" '17|100'
    same "$(paste -d '\n' <(sed 's/^/0: /' rank0) <(sed 's/^/1: /' rank1) | cells flops,bytes)" '17|100'
    same "$(cells source,name,flops -b process rank0 rank1)" \
        "$(lines 'rank0|sde process 0|10' 'rank1|sde process 1|7')"
}

@test "a copy counts once under any name, but not a rank that did the same work" {
    cp "$IN/sde-mix-out.txt" mix
    sed 's/$/\r/' mix | gzip >copy
    other_rank mix >rank1
    sed '/FINI/a/opt/app 55e01000 55e09000' mix >elsewhere
    sed 's/^\*total  */&1/' mix >longer
    for by in thread function; do
        same "$(cells flops -b $by mix copy)" "$(cells flops -b $by mix)"
    done
    has "$(roofpt mix copy 2>&1)" 'left out: it is the same run as mix'
    has "$(cat mix rank1 mix | roofpt 2>&1)" 'came earlier in the file'
    same "$(cat mix rank1 mix | cells flops)" 32000002000
    same "$(cells flops mix rank1 elsewhere longer copy)" 64000004000
    same "$({ sed 's/^/0: /' mix && sed 's/^/1: /' mix; } | cells flops)" 32000002000
    histogram '*elements_fp_double_1 7' | tee nameless >twin
    same "$(cells flops nameless twin)" 14
}

@test "-o sde has the lines that ReFrame matches" {
    same "$(roofpt -o sde "$IN/sde-mix-out.txt" | grep '^--->')" "$(lines \
        '--->Total single-precision FLOPs = 1000' '--->Total double-precision FLOPs = 16000000000' \
        '--->Total FLOPs = 16000001000' '--->Total Bytes read = 128000457600' \
        '--->Total Bytes written = 48000000000' '--->Total Bytes = 176000457600')"
    lacks "$(roofpt -o sde "$IN/perf.json")" Bytes
    has "$(roofpt -q -o sde "$IN/masked/mix.txt")" '# "sde" at L1, FLOPs at_most'
}

@test "packed FMA without -iform is a lower bound, at the narrowest width in use" {
    histogram '*elements_fp_double_4 10' '*elements_fp_double_8 10' 'VFMADD213PD 10' >mix
    same "$(cells flops,accuracy mix)" '160|at_least'
    has "$(roofpt mix 2>&1)" -iform
    same "$(histogram '*elements_fp_double_1 10' 'VFMADD213SD 10' | cells flops,accuracy)" '20|exact'
}

@test "masked work is an upper bound until its profile is given, in either order" {
    cd "$IN/masked"
    same "$(cells flops,accuracy mix.txt)" '16400|at_most'
    has "$(roofpt mix.txt 2>&1)" -dyn_mask_profile
    same "$(cells flops,accuracy mix.txt profile.txt)" '15100|exact'
    same "$(cat profile.txt mix.txt | cells name,flops,accuracy -b thread)" 'sde thread 0|15100|exact'
    same "$(cells amount -s counters mix.txt profile.txt | tail -n 1)" -1300
    same "$(cells flops,accuracy -b function mix.txt profile.txt | head -n 1)" '16400|at_most'
}

@test "an FMA and a bfloat16 dot product, each also half masked, are 144 FLOPs" {
    histogram '*elements_fp_single_16 1' '*elements_fp_single_16_masked 2' \
        'VDPBF16PS_ZMMf32_MASKmskw_ZMMu32_ZMMu32_AVX512 2' \
        'VFMADD231PS_ZMMf32_MASKmskw_ZMMf32_ZMMf32_AVX512 2' >mix
    {
        lines '<thread>' ' <thread-number> 0 </thread-number>' ' masked mask 512b 16elem 32b fp | 2 16 50.0'
        printf ' <disassembly> %s, zmm1, zmm2 </disassembly>\n <computation-count> %s </computation-count>\n </instruction-details>\n' \
            'vfmadd231ps zmm0' 16 'vfmadd231ps zmm0{k1}' 8 'vdpbf16ps zmm0' 16 'vdpbf16ps zmm0{k1}' 8
        echo '</thread>'
    } >profile
    same "$(cells fp32_flops,accuracy mix profile)" '144|exact'
}

@test "mask profiles for only some ranks are refused" {
    other_rank "$IN/masked/mix.txt" >other
    run -1 cells flops,accuracy "$IN"/masked/* other
    has "$output" '1 SDE mask profile and 2 whole mix files'
    has "$output" '32800|at_most'
}

@test "AMX and unknown element rows make a lower bound" {
    for row in TDPBF16PS_TMMf32_TMMu32_TMMu32 '*elements_fp_quad_1'; do
        histogram '*elements_fp_single_1 3' "$row 5" >mix
        same "$(cells flops,accuracy mix)" '3|at_least'
        has "$(roofpt mix 2>&1)" "$row"
    done
}

@test "a cut file gives no number, and does not spoil the next" {
    for count in 2 60 $(($(wc -l <"$IN/sde-mix-out.txt") - 3)); do
        head -n "$count" "$IN/sde-mix-out.txt" >short
        for by in thread function process; do
            run -1 --separate-stderr roofpt -b $by short
            same "$output" ''
        done
        run -1 --separate-stderr cells flops < <(cat short "$IN/sde-mix-out.txt")
        same "$output" 16000001000
    done
}

@test "counts are exact to 64 bits, and an error beyond" {
    same "$(histogram '*elements_fp_double_1 18446744073709551615' | cells flops)" 18446744073709551615
    run -1 cells flops,bytes < <(histogram '*mem-read-64 18446744073709551615')
    has "$output" '64 bits'
}

@test "joined files that lack their last newline keep their functions" {
    other_rank "$IN/sde-mix-out.txt" >other
    same "$({ head -c -1 "$IN/sde-mix-out.txt" && cat other; } | cells name,flops,bytes --by function)" \
        "$(cells name,flops,bytes --by function "$IN/sde-mix-out.txt" other)"
}
