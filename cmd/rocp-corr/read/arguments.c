#include "arguments.h"

#include "common/base/number.h"

Arguments no_arguments(void)
{
    return (Arguments){.count = UNKNOWN,
                       .width = UNKNOWN,
                       .height = UNKNOWN,
                       .depth = UNKNOWN,
                       .src = UNKNOWN,
                       .dst = UNKNOWN,
                       .symbol = UNKNOWN,
                       .direction = OP_COPY};
}

static uint64_t number_in(Text value)
{
    uint64_t number;
    return take_hex_or_decimal(&value, &number) && value.n == 0 ? number : UNKNOWN;
}

static void set_size(Arguments *arguments, uint64_t *size, Text value)
{
    *size = number_in(value);
    arguments->damaged |= *size == UNKNOWN && value.n;
}

/* Names such as srcDevice hold an address in one function and a device number in another. */
static void set_address(uint64_t *address, Text value)
{
    if (*address == UNKNOWN && text_starts(value, "0x"))
        *address = number_in(value);
}

static OpKind direction_of_kind(Text value)
{
    enum { DEVICE_TO_DEVICE_NO_CU = 1024 };
    static const OpKind of_hip_kind[] = {OP_HTOH, OP_HTOD, OP_DTOH, OP_DTOD};
    uint64_t kind = number_in(value);
    if (kind == UNKNOWN)
        return direction_in(value);
    if (kind < LENGTH(of_hip_kind))
        return of_hip_kind[kind];
    return kind == DEVICE_TO_DEVICE_NO_CU ? OP_DTOD : OP_COPY;
}

typedef enum { NO_FIELD, END, COUNT, KIND, WIDTH, HEIGHT, DEPTH, SYMBOL } Field;

static inline Field field_named(Text name)
{
    if (text_starts(name, "src") || text_starts(name, "dst") || text_is(name, "dest") ||
        text_is(name, "dev_ptr"))
        return END;
    if (text_is(name, "sizeBytes") || text_is(name, "size") || text_is(name, "count") ||
        text_is(name, "ByteCount"))
        return COUNT;
    if (text_is(name, "kind"))
        return KIND;
    if (text_is(name, "width") || text_is(name, "WidthInBytes"))
        return WIDTH;
    if (text_is(name, "height") || text_is(name, "Height"))
        return HEIGHT;
    if (text_is(name, "depth") || text_is(name, "Depth"))
        return DEPTH;
    return text_starts(name, "symbol") ? SYMBOL : NO_FIELD;
}

bool describes_transfer(Text name)
{
    return field_named(name) != NO_FIELD || text_is(name, "p") || text_is(name, "pCopy") ||
           text_is(name, "extent");
}

static void add_plain(Arguments *arguments, Text name, Text value)
{
    switch (field_named(name)) {
    case END:
        if (text_ends(name, "Array"))
            arguments->has_array |= number_in(value) != 0 && !text_starts(value, "null");
        if (!text_ends(name, "Offset"))
            set_address(name.p[0] == 's' ? &arguments->src : &arguments->dst, value);
        break;
    case COUNT:
        set_size(arguments, &arguments->count, value);
        break;
    case KIND:
        arguments->direction = direction_of_kind(value);
        break;
    case WIDTH:
        set_size(arguments, &arguments->width, value);
        arguments->width_is_bytes = name.p[0] == 'W';
        break;
    case HEIGHT:
        set_size(arguments, &arguments->height, value);
        break;
    case DEPTH:
        set_size(arguments, &arguments->depth, value);
        break;
    case SYMBOL:
        set_address(&arguments->symbol, value);
        break;
    case NO_FIELD:
        break;
    }
}

static bool ends_word(char c)
{
    static const bool ends[256] = {[' '] = true, [','] = true, ['='] = true, ['('] = true,
                                   [')'] = true, ['{'] = true, ['}'] = true};
    return ends[(unsigned char)c];
}

static inline Text take_word(Text *list)
{
    size_t n = 0;
    while (n < list->n && !ends_word(list->p[n]))
        n++;
    Text word = {list->p, n};
    *list = text_after(*list, n);
    return word;
}

/* An array's own width and height come before those of the copy, which therefore win. */
void arguments_add_list(Arguments *arguments, Text list)
{
    while (list.n) {
        Text name = take_word(&list);
        if (list.n == 0)
            break;
        bool has_value = name.n && (list.p[0] == '=' || list.p[0] == '(');
        list = text_after(list, 1);
        if (has_value)
            add_plain(arguments, name, take_word(&list));
    }
}

void arguments_add(Arguments *arguments, Text name, Text value)
{
    if (text_find_byte(value, '{'))
        arguments_add_list(arguments, value);
    else
        add_plain(arguments, name, value);
}

static uint64_t times(uint64_t a, uint64_t b)
{
    uint64_t product;
    return a != UNKNOWN && b != UNKNOWN && multiply_u64(a, b, &product) ? product : UNKNOWN;
}

static uint64_t transfer_bytes(Function function, const Arguments *arguments)
{
    uint64_t area = times(arguments->width, arguments->height);
    switch (function.dimensions) {
    case 1:
        return times(arguments->count, function.element_bytes);
    case 2:
        return times(area, function.element_bytes);
    case 3:
        /* With an array, hipMemcpy3D's width is in elements, of a size that is not printed. */
        if (arguments->has_array && !arguments->width_is_bytes)
            return UNKNOWN;
        return times(area, arguments->depth);
    default:
        return UNKNOWN;
    }
}

void describe_transfer(Event *call, Function function, const Arguments *arguments)
{
    call->transfer = (Transfer){
        .bytes = transfer_bytes(function, arguments),
        .src = arguments->src == UNKNOWN ? arguments->symbol : arguments->src,
        .dst = arguments->dst == UNKNOWN ? arguments->symbol : arguments->dst,
    };
    if (function.kind == OP_COPY)
        call->traits.kind = arguments->direction;
}

/* An HSA argument without its wrapping: "{handle=7}", "<uint64_t 0x40>", "y=2". */
static Text bare_value(Text argument)
{
    while (argument.n && strchr("}>) ", argument.p[argument.n - 1]))
        argument.n--;
    size_t at = argument.n;
    while (at && !ends_word(argument.p[at - 1]))
        at--;
    return text_after(argument, at);
}

/* HSA's arguments have no names. A rectangle's range is printed as three more, z first. */
static void add_positional(Arguments *arguments, Event *call, Function function, Text list)
{
    enum { DST, DST_AGENT, SRC, SRC_AGENT, SIZE, RANGE_Z, RANGE_Y, RANGE_X, AGENT, DIRECTION, ALL };
    bool has_range = function.dimensions == 3 && text_has(list, "{z");
    Text values[ALL];
    for (size_t i = 0; i < ALL; i++)
        values[i] = bare_value(text_cut(&list, ','));

    if (function.dimensions == 1) {
        set_address(&arguments->dst, values[DST]);
        set_address(&arguments->src, values[SRC]);
        set_size(arguments, &arguments->count, values[SIZE]);
        call->traits.dst_agent = number_in(values[DST_AGENT]);
        call->traits.src_agent = number_in(values[SRC_AGENT]);
    } else if (has_range) {
        set_size(arguments, &arguments->depth, values[RANGE_Z]);
        set_size(arguments, &arguments->height, values[RANGE_Y]);
        set_size(arguments, &arguments->width, values[RANGE_X]);
        arguments->direction = direction_of_kind(values[DIRECTION]);
    }
}

static bool returned_error(Text list)
{
    Text status = text_last_word(&list);
    return text_ends(list, ") = ") && !text_is(status, "0");
}

/* The name that follows " kernel=", or that a first argument "kernel(...)" holds. */
static Text launched_kernel(Text list)
{
    Text first = list;
    if (text_eat(&first, "( kernel(") || text_eat(&first, "(kernel(")) {
        size_t depth = 1, n = 0;
        for (; n < first.n && depth; n++)
            depth += (size_t)(first.p[n] == '(') - (size_t)(first.p[n] == ')');
        return (Text){first.p, depth ? 0 : n - 1};
    }
    for (const char *close; (close = text_find_byte(list, ')'));) {
        list = text_span(close + 1, text_end(list));
        if (text_eat(&list, " kernel="))
            return list;
    }
    return TEXT("");
}

/* Takes the next "x=7", "X=7" or "X(7)" of any axis. False at the end, or at a size without one. */
static inline bool take_axis(Text *list, uint64_t sizes[3])
{
    for (const char *at = list->p + 1, *end = text_end(*list); at < end && *at != '}'; at++) {
        if (*at != '=' && *at != '(')
            continue;
        unsigned axis = (unsigned)(to_lower(at[-1]) - 'x');
        if (axis < 3) {
            *list = text_span(at + 1, end);
            return take_u64(list, &sizes[axis]);
        }
    }
    return false;
}

static bool take_axes(Text *list, uint64_t sizes[3])
{
    return list->n && take_axis(list, sizes) && take_axis(list, sizes) && take_axis(list, sizes);
}

/*
 * Every launch gives its grid and then its block:
 *
 *     numBlocks={z=1, y=1, x=8}, dimBlocks={z=1, y=1, x=256}
 *     gridDimX=8, gridDimY=1, gridDimZ=1, blockDimX=256, ...
 *     globalWorkSizeX(2048) ... localWorkSizeX(256) ...        in threads
 */
static uint32_t parse_shape(Rocm *rocm, Function function, Text list)
{
    uint64_t grid[3] = {0}, block[3] = {0};
    if (!take_axes(&list, grid))
        return 0;
    text_eat(&list, "}");
    if (!take_axes(&list, block))
        return 0;
    return (function.counts_threads ? shape_of_threads : shape_of_blocks)(rocm, grid, block);
}

/* The same braces recur, and are quicker to look up than to parse. */
static uint32_t launched_shape(Rocm *rocm, Function function, Text list)
{
    const char *open = text_find_byte(list, '{');
    const char *close = open ? memrchr(open, '}', (size_t)(text_end(list) - open)) : NULL;
    if (!close || function.counts_threads) {
        const char *first = open ? list.p : text_find_byte(list, 'X');
        return first ? parse_shape(rocm, function, text_span(first, text_end(list))) : 0;
    }
    uint32_t known = map_intern(&rocm->shape_texts, text_span(open, close));
    if (known == rocm->shapes.count) {
        uint32_t shape = parse_shape(rocm, function, text_span(open, close));
        *vec_push(&rocm->shapes) = shape;
    }
    return rocm->shapes.items[known];
}

static void describe_launch(Rocm *rocm, Event *call, Function function, Text list)
{
    Text kernel = launched_kernel(list);
    call->traits.kernel = name_of(&rocm->run, kernel);
    if (!rocm->run.needs->shapes)
        return;
    if (kernel.n && text_end(kernel) == text_end(list))
        list = text_span(list.p, kernel.p);
    else if (kernel.n)
        list = text_span(text_end(kernel), text_end(list));
    call->traits.shape = launched_shape(rocm, function, list);
}

CallVerdict describe_call(Rocm *rocm, Event *call, NameId name, Text list)
{
    Function function = name_call(rocm, call, name);
    if (function.role == ROLE_LAUNCH)
        describe_launch(rocm, call, function, list);
    if (function.is_hsa && (function.role != ROLE_TRANSFER || returned_error(list))) {
        call->traits.role = ROLE_NONE;
        call->traits.kind = OP_KERNEL;
    }
    if (call->traits.role != ROLE_TRANSFER)
        return call->traits.role == ROLE_NONE ? CALL_IDLE : CALL_KEPT;

    Arguments arguments = no_arguments();
    if (function.is_hsa)
        add_positional(&arguments, call, function, list);
    else
        arguments_add_list(&arguments, list);
    describe_transfer(call, function, &arguments);
    return arguments.damaged ? CALL_DAMAGED : CALL_KEPT;
}
