# shellcheck shell=bash disable=SC2016
# For Nsight Compute the peers work out only the DRAM level, and do not keep precisions apart.

job sde headline
ours 'roofpt --time 1'
answer 'tail -n +2 | cut -f 5,6'
peer mawk 'mawk -f "$HERE/sde.awk" "$FILE"'

job ncu headline
ours 'roofpt'
answer 'grep "	DRAM	" | cut -f 2,5,6,7'
peer mawk 'mawk -f "$HERE/ncu.awk" "$FILE"'
peer duckdb 'duckdb -noheader -list -separator "	" <"$HERE/ncu.sql"'
tables points roofs counters findings

job ncu-ranks
input 'mkdir -p "$FILE" && for rank in $(seq 64); do
    generate ncu "$((BYTES / 64))" "$((SEED + rank))" >"$FILE/$rank.csv"; done'
ours 'roofpt -q'

job sde-functions
input 'generate sde "$BYTES" "$SEED" >"$FILE"'
ours 'roofpt --by function'

job sde-long
ours 'roofpt --by function'

for kind in sde-mask likwid likwid-csv perf perf-csv perf-json ncu-raw ncu-text rocprof \
    rocprofv3 table nersc; do
    job "$kind"
    ours 'roofpt -q'
done

for kind in roofs ert stream likwid-bench rocprof-roofs; do
    job "$kind"
    ours 'roofpt -s roofs'
done
