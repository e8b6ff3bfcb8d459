#include "labels.h"

#include "common/base/number.h"
#include "symbols.h"

/* PyTorch's emit_nvtx follows an operator's name with these, on ROCm too. */
static bool cut_operator_details(Text *name)
{
    static const char *const details[] = {", op_id = ", ", seq = ", ", seq=", ", sizes = "};
    const char *comma = text_find_byte(*name, ',');
    for (size_t i = 0; comma && i < LENGTH(details); i++)
        if (text_starts(text_span(comma, text_end(*name)), details[i])) {
            *name = text_span(name->p, comma);
            return true;
        }
    return false;
}

void run_add_range(Run *run, LaneKey key, Text name, uint64_t start_ns, uint64_t end_ns)
{
    if (start_ns == UNKNOWN || end_ns < start_ns)
        return;
    if (key.kind == RANGE_USER && cut_operator_details(&name))
        key = (LaneKey){key.process, RANGE_OPERATOR, REACH_THREAD, key.tid};
    Text number = name;
    uint64_t step;
    if (text_eat(&number, "ProfilerStep#") && parse_u64(number, &step) && step <= UINT32_MAX) {
        key.kind = RANGE_USER;
        if (run->needs->ranges)
            ranges_add(&run->ranges, (LaneKey){key.process, RANGE_STEP, REACH_PROCESS},
                       (NameId)step, start_ns, end_ns);
    }
    if (key.kind == RANGE_USER ? run->needs->ranges : run->needs->operators)
        ranges_add(&run->ranges, key, name_of(run, name), start_ns, end_ns);
}

/* A kernel may only mention the library, as in its arguments, so the name must start with it. */
static bool communicates(Text kernel)
{
    text_eat(&kernel, "void ");
    return text_starts_nocase(kernel, "nccl") || text_starts_nocase(kernel, "rccl") ||
           text_starts(kernel, "mscclKernel");
}

/* On ROCm, the symbol is that of the kernel's descriptor. */
static NameId plain_name(Run *run, NameId name, Buffer *room)
{
    Text symbol = name_text(run, name);
    if (!text_starts(symbol, "_Z"))
        return name;
    if (!text_eat_end(&symbol, ".kd"))
        text_eat_end(&symbol, " (.kd)");
    Text plain = demangled(symbol, room);
    return text_equal(plain, symbol) ? name : name_of(run, plain);
}

void name_kernels(Run *run)
{
    Buffer room = {0};
    Indices plain = {0};
    for (; run->named_traits < run->traits.count; run->named_traits++) {
        Traits *traits = &run->traits.items[run->named_traits];
        NameId *name = traits->role == ROLE_OP ? &traits->name : &traits->kernel;
        if (*name == NO_NAME)
            continue;
        if (*vec_at(&plain, *name) == NO_NAME)
            plain.items[*name] = plain_name(run, *name, &room);
        *name = plain.items[*name];
        traits->is_comm |= communicates(name_text(run, *name));
    }
    vec_free(&plain);
    vec_free(&room);
}
