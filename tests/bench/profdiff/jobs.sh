# shellcheck shell=bash disable=SC2016

# At 300 MB for the two, each table has a million rows. mawk is spared the sorting by change.
job summary
input 'generate old $((BYTES / 2)) "$SEED" >"$FILE.old"; generate new $((BYTES / 2)) "$SEED" >"$FILE"'
ours 'profdiff "$FILE.old"'
answer 'tail -n +2 | cut -f 1,2,4-7'
peer mawk 'mawk -f "$HERE/join.awk" "$FILE.old" "$FILE"'
peer duckdb 'duckdb -f "$HERE/join.sql"'
tables changes
