# What roofpt's tests share.
# shellcheck disable=SC2034  # the tests use the variable
load ../helpers

IN=$DATA/roofpt

# cells COLUMNS [ARGUMENT...]: those columns, with no header or notes, and | between cells.
cells() {
    roofpt -q -H -f "$@" | tr '\t' '|'
}

# pick KEY COLUMN [ARGUMENT...]: that column of each row whose "name|level|" holds the key.
pick() {
    cells "name,level,$2" "${@:3}" | grep -F -- "$1" | sed 's/.*|//'
}

lines() {
    printf '%s\n' "$@"
}

# histogram ROW...: the least that is a whole SDE mix file.
histogram() {
    lines '# Mix output version 10' "# \$global-dynamic-counts" "$@" '*total 1' \
        '# END_GLOBAL_DYNAMIC_STATS'
}

# other_rank FILE: the same SDE counts, from another process.
other_rank() {
    sed 's/OS-TID 47/OS-TID 58/' "$1"
}

# perf_report ROW...: a report of two seconds.
perf_report() {
    lines " Performance counter stats for './app':" "$@" '  2.000000000 seconds time elapsed'
}

# launch ID KERNEL METRIC:UNIT:VALUE...: Nsight Compute's long rows, with the header before ID 0.
launch() {
    local row name unit value
    [ "$1" != 0 ] || echo '"ID","Process ID","Kernel Name","CC","Metric Name","Metric Unit","Metric Value"'
    for row in "${@:3}"; do
        IFS=: read -r name unit value <<<"$row"
        echo "\"$1\",\"7\",\"$2\",\"${CC_VERSION:-8.0}\",\"$name\",\"$unit\",\"$value\""
    done
}

# sass OPERATION COUNT: an argument for `launch`.
sass() {
    echo "smsp__sass_thread_inst_executed_op_$1_pred_on.sum:inst:$2"
}
