# The cmocka programs.
load ../helpers

@test "common: numbers" { "$BUILD/tests/common/test_number"; }
@test "common: splitting, against the portable code" { "$BUILD/tests/common/test_split"; }
@test "common: maps and vectors" { "$BUILD/tests/common/test_map"; }
@test "common: lines, ranks and the read loop" { "$BUILD/tests/common/test_input"; }
@test "common: parts, against one thread" { "$BUILD/tests/common/test_parts"; }
@test "common: sorting" { "$BUILD/tests/common/test_sort"; }
@test "common: statistics" { "$BUILD/tests/common/test_statistics"; }
@test "common: JSON" { "$BUILD/tests/common/test_json"; }
@test "common: PyTorch traces" { "$BUILD/tests/common/test_kineto"; }
@test "common: tables, out and back in" { "$BUILD/tests/common/test_table"; }
@test "common: our tables and findings" { "$BUILD/tests/common/test_schema"; }
@test "common: units" { "$BUILD/tests/common/test_units"; }
@test "common: shortened names" { "$BUILD/tests/common/test_shorten"; }
