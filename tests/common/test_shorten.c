#include "common/write/cxx_name.h"
#include "common/write/shorten.h"
#include "tests/common/support.h"

static void the_least_telling_parts_go_first(void **state)
{
    static const struct {
        const char *name;
        double room;
        const char *expected;
    } cases[] = {
        {"void ns::f<a::B, int>(int, int)", 24, "ns::f<a::B, int>"},
        {"void outer::inner::f<first::T, second::U>(int)", 14, "inner::f<...>"},
        {"Kernel2<gemm_s8_128x256_align16>(Params)", 27, "Kernel2<gemm_s8_...align16>"},
        {"solve on the coarse level (twice)", 32, "solve on the coarse level (...)"},
        {"/scratch/run 1/out/state.h5", 18, ".../out/state.h5"},
        {"/scratch/a_very_long_file_name.h5", 12, "a_very....h5"},
    };
    Arena arena = {0};
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_string_equal(shorten_name(text_of(cases[i].name), (Room){cases[i].room}, &arena).p,
                            cases[i].expected);
    arena_free(&arena);
}

static void a_template_loses_all_its_arguments(void **state)
{
    Buffer name = {0};
    buffer_add_text(&name, TEXT("std::enable_if<true, void>::type a::B<int>::f<C<1> >(int) const"));
    drop_arguments(&name);
    assert_true(text_is(buffer_text(&name), "a::B::f"));
    vec_free(&name);
}

static void any_names_fit_and_stay_distinct(void **state)
{
    enum { NAMES = 40, MOST = 90 };
    static const char *const alphabets[] = {"aaaaaaaab", "ab/", "aaa::<>(), _", "aaaaaaaaaaaa/_.1"};
    Random random = {1};
    for (int round = 0; round < 300; round++) {
        char bytes[NAMES][MOST];
        Text names[NAMES], shortened[NAMES];
        for (size_t i = 0; i < NAMES; i++)
            names[i] = random_text(&random, bytes[i], MOST, alphabets[round % 4]);
        Room room = {12 + (double)random_below(&random, 30)};
        Arena arena = {0};
        shorten_names(names, NAMES, room, &arena, shortened);
        for (size_t i = 0; i < NAMES; i++) {
            assert_true(shortened[i].n <= room.width);
            for (size_t other = 0; other < i; other++)
                assert_int_equal(text_equal(shortened[i], shortened[other]),
                                 text_equal(names[i], names[other]));
        }
        arena_free(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_least_telling_parts_go_first),
        cmocka_unit_test(a_template_loses_all_its_arguments),
        cmocka_unit_test(any_names_fit_and_stay_distinct),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
